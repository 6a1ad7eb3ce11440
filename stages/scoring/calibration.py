"""Scores on one scale, and the threshold below which a voice is unknown, set without any stranger's speech.

Some enrolment utterances form a cohort. Against a gallery without its own speaker, each is a stranger's.
docs/identify.md explains the method. The priors were chosen on development speech.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.types import Count, Floats, Fraction, Integers, Positive

# Each prior is worth so many speakers.
_VARIANCE_PRIOR = 12
_TEST_VARIANCE_PRIOR = 40
_THRESHOLD_PRIOR = 20
# The variance between strangers, in variances of one stranger's long tests: for brief tests, then long ones.
_BETWEEN_SPEAKERS = np.array([2.5, 5])
_TAIL = 1.15  # how much further than a normal distribution's the tail of strangers' scores reaches
_USUAL_OFFSET = 1.0  # standard deviations by which strangers may resemble one speaker more than the others
_SHARED_VARIANCE = 0.25, 0.45  # the share common to all of a test's scores, over which T-norm's mean comes in
_QUANTILES = np.array([0.7, 0.95])  # of strangers' best scores, through which their upper tail is fitted
_LEAST_DEVIATION = 0.1  # of the widest condition's
_TINY = 1e-12


@dataclass(frozen=True)
class Calibration:
    false_accepts: Annotated[float, Interval(gt=0, lt=1)] = 0.05  # the share of strangers to let in


@dataclass(frozen=True)
class ImpostorTrials:
    """Utterances as recorded and over a telephone (axis 1), each briefly and at length (axis 2)."""

    scores: Floats  # utterances × 2 × 2 × speakers; NaN where the utterance was no stranger's
    voices: Integers  # who spoke each, by a number that says nothing else
    bandwidths: Floats  # utterances × the two channels
    seconds: Floats  # utterances × the two lengths

    @classmethod
    def joined(cls, parts: Sequence["ImpostorTrials"]) -> "ImpostorTrials":
        """The parts have no voice in common. An utterance with no score is left out."""
        starts = np.cumsum([0, *(part.voices.max() + 1 for part in parts[:-1])])
        parts = [replace(part, voices=part.voices + start) for part, start in zip(parts, starts, strict=True)]
        columns = [
            np.concatenate(column) for column in zip(*(vars(part).values() for part in parts), strict=True)
        ]
        scored = np.isfinite(columns[0]).any(axis=(1, 2, 3))
        return cls(*(column[scored] for column in columns))

    def widened(self, speakers: int) -> "ImpostorTrials":
        """With no score against the speakers who came later."""
        later = [(0, 0)] * 3 + [(0, speakers - self.scores.shape[3])]
        return replace(self, scores=np.pad(self.scores, later, constant_values=np.nan))


@dataclass(frozen=True)
class Normalisation:
    """What strangers score in the four conditions of the impostor trials."""

    means: Floats  # 2 × 2 × speakers
    deviations: Floats  # 2 × 2
    shifts: Floats  # 2 × 2: what is taken off last, so that one threshold serves all four
    test_mean_weight: Floats
    bandwidths: Floats  # of the two channels
    seconds: Floats  # of the two lengths

    @classmethod
    def fit(cls, trials: ImpostorTrials, least_offsets: Floats | float = 0) -> "Normalisation":
        scores = trials.scores.astype(np.float64)
        mean = np.nanmean(scores, axis=(0, 3))[..., None]
        weight = np.interp(_shared_variance(scores - mean), _SHARED_VARIANCE, [0, 1])
        residuals = scores - mean - weight * _mean_of_others(scores - mean)

        own = [residuals[trials.voices == voice] for voice in np.unique(trials.voices)]
        pairs = np.array([each.mean(axis=0) for each in own])
        variance = np.nanmean(residuals**2, axis=(0, 3))
        if repeats := np.isfinite(scores[:, 0, 0]).sum() - np.isfinite(pairs[:, 0, 0]).sum():
            within = sum(np.nansum((each - each.mean(axis=0)) ** 2, axis=(0, 3)) for each in own) / repeats
            expected = within + _BETWEEN_SPEAKERS * within[:, 1:]
            variance = _blend(variance, len(own) - 1, expected, _VARIANCE_PRIOR)
        deviations = np.sqrt(variance * (1 + 1 / len(own))) + _TINY  # the mean is uncertain too
        # A back end that was fitted to the cohort can give it all one score, as an SVM does on its margin.
        deviations = np.maximum(deviations, _LEAST_DEVIATION * deviations.max())

        # Z-norm, for just the speakers whom strangers resemble unusually, as one enrolled on a poor channel.
        offsets = np.nansum(pairs, axis=0) / np.maximum(np.isfinite(pairs).sum(axis=0), 1)
        offsets *= np.clip(offsets / (_USUAL_OFFSET * deviations[..., None]) * 2 - 1, 0, 1)
        offsets = np.maximum(offsets, least_offsets)
        bandwidths, seconds = np.median(trials.bandwidths, axis=0), np.median(trials.seconds, axis=0)
        return cls(mean + offsets, deviations, np.zeros((2, 2)), np.array(weight), bandwidths, seconds)

    @property
    def offsets(self) -> Floats:
        """How much more than usual strangers resemble each speaker."""
        return np.asarray(self.means - self.means.min(axis=-1, keepdims=True))

    def __call__(self, scores: Floats, bandwidths: Floats, seconds: Floats) -> Floats:
        """Tests × speakers, in standard deviations above a stranger's score."""
        narrow = np.interp(-bandwidths, -self.bandwidths, [-0.5, 1.5]).clip(0, 1)
        brief, long = np.log(self.seconds)
        length = np.clip((np.log(seconds) - brief) / max(long - brief, 0.5), -0.5, 1.5)
        weights = np.einsum("ct,lt->tcl", [1 - narrow, narrow], [1 - length, length])
        deviations = np.exp(np.tensordot(weights, np.log(self.deviations)))
        scores = (scores - np.tensordot(weights, self.means)) / deviations[:, None]

        # T-norm, as far as the number of other speakers allows. It follows a channel that the cohort lacks.
        others = _others(scores)
        variances = np.maximum(_mean_of_others(scores**2) - _mean_of_others(scores) ** 2, 0)
        scores = scores - self.test_mean_weight * _mean_of_others(scores)
        scores /= np.sqrt(_blend(variances, others - 1, 1, _TEST_VARIANCE_PRIOR))
        return np.asarray(scores - np.tensordot(weights, self.shifts)[:, None])


@dataclass(frozen=True)
class BestStrangerScore:
    """A best score is a maximum, so its tail follows Gumbel's law, which carries over to more speakers."""

    location: float
    scale: float
    rivals: Positive  # the speakers that each was the best of
    weight: Fraction = 1  # of this fit, against the prior
    fewest_speakers: Count = 3

    def threshold(self, false_accepts: float, speakers: int) -> float:
        growth = max(1, speakers / self.rivals)
        fitted = self.location + self.scale * math.log(growth / -math.log1p(-false_accepts))
        prior = -_TAIL * NormalDist().inv_cdf(-math.expm1(math.log1p(-false_accepts) / speakers))
        return self.weight * fitted + (1 - self.weight) * prior


def fit_to_impostors(
    trials: ImpostorTrials, least_offsets: Floats | float = 0
) -> tuple[Normalisation, BestStrangerScore]:
    normalisation, scores = Normalisation.fit(trials, least_offsets), trials.scores
    bandwidths, seconds = trials.bandwidths.repeat(2, axis=1).ravel(), np.tile(trials.seconds, 2).ravel()
    normalised = normalisation(scores.reshape(-1, scores.shape[3]), bandwidths, seconds)
    best, speakers = np.nanmax(normalised, axis=1).reshape(-1, 2, 2), len(np.unique(trials.voices))
    weight = speakers / (speakers + _THRESHOLD_PRIOR)

    tails = np.quantile(best, _QUANTILES, axis=0).mean(axis=0)
    shifts = tails - tails[0, 1]
    low, high = np.quantile(best - shifts, _QUANTILES).tolist()
    standard_low, standard_high = -np.log(-np.log(_QUANTILES))
    scale = (high - low) / float(standard_high - standard_low)
    rivals = float(np.isfinite(scores[:, 0, 0]).sum(axis=1).mean())
    strangers = BestStrangerScore(low - scale * float(standard_low), scale, rivals, weight)
    return replace(normalisation, shifts=weight * shifts), strangers


def _shared_variance(centred: Floats) -> float:
    """The correlation between one test's scores against two speakers."""
    return float(np.nanmean(centred * _mean_of_others(centred)) / (np.nanmean(centred**2) + _TINY**2))


def _mean_of_others(scores: Floats) -> Floats:
    return np.asarray((np.nansum(scores, axis=-1, keepdims=True) - scores) / _others(scores))


def _others(scores: Floats) -> Integers:
    return np.asarray(np.maximum(1, np.isfinite(scores).sum(axis=-1, keepdims=True) - 1))


def _blend(found: Floats, count: Integers | int, prior: Floats | float, worth: float) -> Floats:
    return np.asarray((count * found + worth * prior) / (count + worth))

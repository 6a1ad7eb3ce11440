"""A feature stream: the cepstra of one band of a filter bank, and their statistics under a small UBM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.cepstra import dct_matrix, deltas
from sidlab.stages.gmm.em import Em
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.types import Arrays, Float32, Floats, Fraction, Positive

_VARIANCE_FLOOR = 0.01
_EM = Em(iterations=12, variance_floor=_VARIANCE_FLOOR)
_EM_FRAMES = 80_000
_RELEVANCE = 1  # frames
_FLAT = 1e4  # a Gaussian with this many times a feature's variance has no say in the posteriors
_TINY = 1e-12

Cepstra = Annotated[int, Interval(ge=1, le=128)]


@dataclass(frozen=True)
class Stream:
    name: str
    cepstra: Cepstra  # from c0
    deltas: Annotated[int, Interval(ge=0, le=128)]  # of the first so many cepstra
    band: tuple[Fraction, Fraction] = (0, 1)  # as shares of the front end's filters
    root: Positive = 0.1  # energy is raised to this, which unlike a logarithm flattens the noisy valleys
    mixtures: Annotated[int, Interval(ge=1, le=512)] = 64
    temperature: Positive = 2  # softens the posteriors, so that noise moves few frames between mixtures
    weight: Positive = 1  # in the mean over the streams
    alignment: Cepstra | None = None  # posteriors come from only the first so many cepstra
    mean_cepstra: Cepstra | None = None  # remove the utterance's mean spectrum, smoothed to so many cepstra
    mean_share: Fraction = 1  # how much of that spectrum's shape, in decibels; its level always goes

    def fit(self, segments: Sequence[Float32], rng: np.random.Generator) -> Arrays:
        """All that enrolment and scoring need, so that they repeat no setting."""
        filters = segments[0].shape[1]
        fitted: Arrays = {
            "dct": self._dct(filters, self.cepstra),
            "root": np.asarray(self.root),
            "deltas": np.asarray(self.deltas),
            "weight": np.asarray(self.weight),
        }
        if self.mean_cepstra:
            dct = self._dct(filters, self.mean_cepstra)
            shares = np.where(np.arange(self.mean_cepstra), self.mean_share, 1)
            fitted["smoother"] = (dct * shares @ dct.T).astype(np.float32)
        order = rng.permutation(len(segments))
        enough = 1 + np.searchsorted(np.cumsum([len(segments[number]) for number in order]), 3 * _EM_FRAMES)
        frames = np.concatenate([cepstra(fitted, segments[number]) for number in order[:enough]])
        return fitted | self._ubm(frames[rng.permutation(len(frames))[:_EM_FRAMES]], rng)

    def _dct(self, filters: int, count: int) -> Float32:
        low, high = (round(share * filters) for share in self.band)
        if count > high - low or max(self.deltas, self.alignment or 0) > self.cepstra:
            raise SidlabError(
                f"the stream {self.name} has {high - low} filters: keep cepstra and mean_cepstra at most "
                "the filters in its band, and deltas and alignment at most cepstra"
            )
        return np.pad(dct_matrix(high - low, count), [(low, filters - high), (0, 0)])

    def _ubm(self, frames: Float32, rng: np.random.Generator) -> Arrays:
        aligning = slice(self.alignment)
        gmm = _EM(np.ascontiguousarray(frames[:, aligning]), self.mixtures, rng)
        soft, overall = softened(gmm, self.temperature), frames.var(axis=0, dtype=np.float64) + _TINY
        means = np.tile(frames.mean(axis=0, dtype=np.float64), (self.mixtures, 1))
        variances = np.tile(_FLAT * overall, (self.mixtures, 1))
        means[:, aligning], variances[:, aligning] = soft.means, soft.variances
        ubm = Gmm(soft.weights, means, variances)

        sums = Collector(ubm)(frames)
        counts = sums.counts[:, None] + _TINY
        shifts = sums.first / counts  # softening moves the centres off the means
        within = np.maximum(sums.second / counts - shifts**2, _VARIANCE_FLOOR * overall)
        within[:, aligning] = gmm.variances
        return ubm.arrays() | {"centres": means + shifts, "deviations": np.sqrt(within)}


def softened(gmm: Gmm, temperature: float) -> Gmm:
    """The GMM whose posteriors are those of this one with its log densities divided by the temperature."""
    logs = (np.log(gmm.weights) + (temperature - 1) / 2 * np.log(gmm.variances).sum(axis=1)) / temperature
    return Gmm(np.exp(logs - np.logaddexp.reduce(logs)), gmm.means, gmm.variances * temperature)


def cepstra(fitted: Arrays, spectra: Float32) -> Float32:
    """Of log spectra, frames × filters, or of a stack of equally long utterances."""
    roots, dct = np.exp(float(fitted["root"]) * spectra), fitted["dct"]
    if "smoother" in fitted:
        gains = np.exp(-np.log(roots.mean(axis=-2) + _TINY) @ fitted["smoother"])
        dct = gains[..., None] * dct
    static = roots @ dct
    return np.concatenate([static, deltas(static[..., : int(fitted["deltas"])], window=1)], axis=-1)


class BaumWelch:
    """A fitted stream's statistics, which add up over utterances."""

    def __init__(self, fitted: Arrays) -> None:
        self._fitted, self._collect = fitted, Collector(Gmm.of(fitted), second_order=False)
        self._shifts = fitted["centres"] - fitted["means"]

    def __call__(self, spectra: Float32, weights: Floats | None = None) -> Float32:
        """For each mixture, its count of frames, then their summed standard scores about its centre."""
        frames = cepstra(self._fitted, spectra)
        sums = self._collect(frames.reshape(-1, frames.shape[-1]), weights)
        counts = sums.counts[:, None]
        first = (sums.first - counts * self._shifts) / self._fitted["deviations"]
        return np.hstack([counts, first], dtype=np.float32)


def supervectors(statistics: Float32) -> Float32:
    """Over the root of the count, a mixture with few frames is no noisier than the others."""
    return np.asarray(statistics[..., 1:] / np.sqrt(statistics[..., :1] + _RELEVANCE))

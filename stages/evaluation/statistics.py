"""Intervals and paired tests whose unit is the speaker, since one speaker's trials are not independent."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Floats, Integers

SIGNIFICANCE = 0.05
_FLIPS = 4999


@dataclass(frozen=True)
class Counts:
    """Each speaker's trials and errors."""

    trials: Integers
    errors: Integers
    utterances: int  # distinct ones: another seed or noise makes more trials of the same speech

    @property
    def accuracy(self) -> float:
        """In percent; NaN without trials."""
        trials = int(self.trials.sum())
        return 100 * (trials - int(self.errors.sum())) / trials if trials else math.nan


def pool(counts: Iterable[Counts]) -> Counts:
    """Add up counts of the same speech."""
    trials, errors, utterances = zip(
        *((each.trials, each.errors, each.utterances) for each in counts), strict=True
    )
    return Counts(np.sum(trials, axis=0), np.sum(errors, axis=0), max(utterances))


def average(counts: Sequence[Counts]) -> Counts:
    """Counts whose accuracy is the mean of these, though a grid of noises has more trials than clean speech.

    Intervals and paired tests do not depend on the scale. If any has no trials, nor has the mean.
    """
    totals = [int(each.trials.sum()) for each in counts]
    if not all(totals):
        return counts[totals.index(0)]
    weights = (math.lcm(*totals) // total for total in totals)
    return pool(
        Counts(each.trials * weight, each.errors * weight, each.utterances)
        for each, weight in zip(counts, weights, strict=True)
    )


def interval(counts: Counts) -> tuple[float, float]:
    """The 95% interval of the accuracy, in percent.

    A jackknife over speakers says how many independent trials the data are worth, and Clopper and
    Pearson's interval for that many has width even at 0 and 100% (the method of Korn and Graubard).
    """
    from scipy.special import betaincinv, stdtrit

    tested = counts.trials > 0
    trials, errors = counts.trials[tested], counts.errors[tested]
    if len(trials) < 2:
        return 0.0, 100.0
    share, tail = counts.accuracy / 100, SIGNIFICANCE / 2
    left_out = (errors.sum() - errors) / (trials.sum() - trials)
    variance = (len(trials) - 1) * float(left_out.var())
    worth = min(counts.utterances, share * (1 - share) / variance if variance else math.inf)
    worth *= (stdtrit(counts.utterances - 1, tail) / stdtrit(len(trials) - 1, tail)) ** 2
    right, wrong = worth * share, worth * (1 - share)
    low = betaincinv(right, wrong + 1, tail) if right else 0
    high = betaincinv(right + 1, wrong, 1 - tail) if wrong else 1
    return 100 * float(low), 100 * float(high)


def paired_p(a: Counts, b: Counts) -> float:
    """The two-sided p-value of equal accuracy, from swapping a and b within speakers.

    Exact where few speakers differ. Whole numbers keep the sums exact in any order.
    """
    totals = int(a.trials.sum()), int(b.trials.sum())
    common = math.lcm(*totals)
    gaps = a.errors * (common // totals[0]) - b.errors * (common // totals[1])
    sizes = np.sort(np.abs(gaps[gaps != 0])).astype(float)
    if 2 ** len(sizes) <= _FLIPS:
        signs = 1.0 - 2 * (np.arange(2 ** len(sizes)) >> np.arange(len(sizes))[:, None] & 1)
        return float(np.mean(np.abs(sizes @ signs) >= abs(gaps.sum())))
    as_large = np.abs(sizes @ _random_signs(len(gaps))[: len(sizes)]) >= abs(gaps.sum())
    return (int(as_large.sum()) + 1) / (_FLIPS + 1)


@lru_cache(maxsize=1)
def _random_signs(speakers: int) -> Floats:
    return np.where(generator("paired test").random((speakers, _FLIPS), np.float32) < 0.5, -1.0, 1.0)


def error_reduction(baseline: Counts, system: Counts) -> float:
    """The percentage of the baseline's errors that are gone; NaN if it made none."""
    room = 100 - baseline.accuracy
    return 100 * (system.accuracy - baseline.accuracy) / room if room else math.nan

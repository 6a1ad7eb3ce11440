"""EER and minDCF over listed trials, and a bootstrap over speakers for the EER's interval."""

from collections.abc import Sequence

import numpy as np

from sidlab.stages.evaluation.detection import TradeOff, trade_off
from sidlab.stages.evaluation.statistics import SIGNIFICANCE
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Booleans, Floats, Integers

DRAWS = 500
FEWEST_SPEAKERS = 10  # with fewer, a bootstrap's intervals are too narrow


class Verification:
    """Each method takes the trials' scores in one or more noises, and pools them."""

    def __init__(self, targets: Booleans, spoken_by: Integers) -> None:
        """`spoken_by` numbers the speakers of each trial's model and test."""
        self._targets = targets
        pairs, self._pair = np.unique(spoken_by, axis=0, return_inverse=True)
        self._first, self._second = pairs.T
        self._speakers = int(spoken_by.max()) + 1
        self.has_intervals = len(np.unique(spoken_by[targets, 0])) >= FEWEST_SPEAKERS

    def curve(self, scores: Sequence[Floats]) -> TradeOff:
        return trade_off([each[self._targets] for each in scores], [each[~self._targets] for each in scores])

    def resampled(self, scores: Sequence[Floats]) -> Floats:
        """The EER of each draw. Every call draws the same speakers, so two systems' draws are paired.

        A trial counts as often as its speaker was drawn, or as the product where it has two speakers.
        """
        figures = np.full(DRAWS, np.nan)
        pooled, targets = np.concatenate(scores), np.tile(self._targets, len(scores))
        thresholds = np.unique(pooled[targets])
        passed, pair = np.searchsorted(thresholds, pooled, "right"), np.tile(self._pair.ravel(), len(scores))
        kinds = [(passed[kind], pair[kind]) for kind in (targets, ~targets)]
        rng = generator("speaker bootstrap")
        for draw in range(DRAWS if self.has_intervals else 0):
            drawn = np.bincount(rng.integers(self._speakers, size=self._speakers), minlength=self._speakers)
            weights = drawn[self._first] * np.where(self._first == self._second, 1.0, drawn[self._second])
            genuine, impostors = (
                np.bincount(places, weights[pairs], len(thresholds) + 1).cumsum() for places, pairs in kinds
            )
            if genuine[-1] and impostors[-1]:
                figures[draw] = TradeOff(
                    genuine / genuine[-1], 1 - impostors / impostors[-1]
                ).equal_error_rate
        return figures


def percentile_interval(draws: Floats) -> tuple[float, float]:
    if np.isnan(draws).all():
        return np.nan, np.nan
    low, high = np.nanquantile(draws, [SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2])
    return float(low), float(high)

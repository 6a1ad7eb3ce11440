"""The trade-off between misses and false accepts as a threshold moves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Floats

TARGET_PRIOR = 0.01


@dataclass(frozen=True)
class TradeOff:
    """Both rates at rising thresholds, the last of which accepts nothing."""

    misses: Floats
    false_accepts: Floats

    @property
    def equal_error_rate(self) -> float:
        """The lowest rate, in percent, that one threshold holds both kinds of error to."""
        return 100 * float(np.maximum(self.misses, self.false_accepts).min())

    @property
    def minimum_cost(self) -> float:
        """minDCF with equal costs, where rejecting everything costs 1."""
        return float((self.misses + self.false_accepts * (1 - TARGET_PRIOR) / TARGET_PRIOR).min())


def trade_off(targets: Sequence[Floats], impostors: Sequence[Floats]) -> TradeOff:
    """Pool the arrays of scores. A target at -inf is always missed; with either kind absent, rates are NaN.

    Only the targets' scores are tried as thresholds: any other accepts more impostors for no fewer misses.
    """
    genuine, impostor_count = np.sort(np.concatenate(targets)), sum(map(len, impostors))
    if not len(genuine) or not impostor_count:
        return TradeOff(np.array([np.nan]), np.array([np.nan]))
    thresholds = np.append(np.unique(genuine[np.isfinite(genuine)]), np.float32(np.inf))
    rejected = np.sum([np.searchsorted(np.sort(scores), thresholds) for scores in impostors], axis=0)
    return TradeOff(np.searchsorted(genuine, thresholds) / len(genuine), 1 - rejected / impostor_count)

"""How conditions and figures are written in tables."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from sidlab.stages.evaluation.results import CLEAN
from sidlab.stages.evaluation.statistics import Counts, interval, paired_p

Snr = float | None  # None is clean speech
Conditions = dict[str, tuple[Snr, ...]]  # a column's heading, and the SNRs that it pools

MEAN = "mean in noise"
MISSING = "–"


def condition(snr: Snr) -> str:
    return CLEAN if snr is None else f"{snr:g} dB"


def cleanest_first(snrs: Iterable[Snr]) -> list[Snr]:
    return sorted(set(snrs), key=lambda snr: -math.inf if snr is None else -snr)


def conditions(snrs: Iterable[Snr]) -> Conditions:
    ordered = cleanest_first(snrs)
    noisy = tuple(snr for snr in ordered if snr is not None)
    columns: Conditions = {condition(snr): (snr,) for snr in ordered}
    return columns | {MEAN: noisy} if len(noisy) > 1 else columns


def number(value: float, form: str = ".1f") -> str:
    return MISSING if math.isnan(value) else format(value, "z" + form)


def with_interval(value: float, low: float, high: float) -> str:
    return MISSING if math.isnan(value) else f"{value:.1f} ({low:.1f}–{high:.1f})"


def accuracy(counts: Counts) -> str:
    return with_interval(counts.accuracy, *interval(counts))


def mean_and_spread(values: Sequence[float]) -> str:
    return f"{np.mean(values):.1f} ± {np.std(values, ddof=1):.1f}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def change(baseline: Counts, system: Counts) -> str:
    return f"{system.accuracy - baseline.accuracy:+z.1f}"


def difference(baseline: Counts, system: Counts) -> str:
    return f"{change(baseline, system)} (p {p_value(paired_p(baseline, system))})"

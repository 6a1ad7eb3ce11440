"""How numbers are written in tables."""

import math
from collections.abc import Sequence

import numpy as np

from sidlab.stages.evaluation.conditions import MEAN_IN_NOISE
from sidlab.stages.evaluation.statistics import SIGNIFICANCE, Counts, interval, paired_p
from sidlab.stages.reporting.table import Cell

MISSING = "–"
STARRED = f"* marks p < {SIGNIFICANCE} in a paired test."


def number(value: float, form: str = ".1f") -> str:
    return MISSING if math.isnan(value) else format(value, "z" + form)


def ranked(value: float, form: str = ".1f", sign: int = 1, group: str = "") -> Cell:
    """A number that may be the best of its column or group. With a sign of -1 the lowest is."""
    text = number(value, form)
    return Cell(text, text, sign * float(format(value, form)), group)


def with_interval(value: float, low: float, high: float) -> str:
    return MISSING if math.isnan(value) else f"{value:.1f} ({low:.1f}–{high:.1f})"


def accuracy(counts: Counts, group: str = "") -> Cell:
    value = counts.accuracy
    return Cell(with_interval(value, *interval(counts)), number(value), round(value, 1), group)


def mean_and_deviation(values: Sequence[float], sign: int = 1, group: str = "") -> Cell:
    mean, deviation = float(np.mean(values)), np.std(values, ddof=1)
    text = MISSING if math.isnan(mean) else f"{mean:.1f} ± {deviation:.1f}"
    return Cell(text, text.replace(" ", ""), sign * round(mean, 1), group)


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def change(baseline: Counts, system: Counts) -> str:
    return f"{system.accuracy - baseline.accuracy:+z.1f}"


def difference(baseline: Counts, system: Counts) -> Cell | str:
    if not baseline.utterances or not system.utterances:
        return MISSING
    points, p = change(baseline, system), paired_p(baseline, system)
    return Cell(f"{points} (p {p_value(p)})", points.lstrip("+") + "*" * (p < SIGNIFICANCE))


def heading(text: str) -> Cell:
    """A condition's name, shortened in a compact table."""
    short = text.replace("microphone", "mic.").replace("telephone", "tel.")
    short = short.replace(MEAN_IN_NOISE, "noisy mean")
    return Cell(text, short)

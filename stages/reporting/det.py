"""DET plots: misses against false accepts, on the scale of normal deviates."""

from collections.abc import Mapping

import numpy as np

from sidlab.stages.evaluation.detection import TradeOff
from sidlab.stages.reporting.document import Picture
from sidlab.stages.reporting.drawing import Axis, Line, chart
from sidlab.stages.reporting.style import Style
from sidlab.stages.types import Floats

_PERCENTS = (0.1, 1, 5, 20, 50, 80)


def det_plots(caption: str, curves: Mapping[str, Mapping[str, TradeOff]], style: Style) -> list[Picture]:
    """`curves` go by the panel's title, and then by system."""
    from scipy.special import ndtri

    def line(curve: TradeOff) -> Line:
        return Line(*(ndtri(np.clip(rates, 1e-6, 1 - 1e-6)) for rates in staircase(curve)))

    def in_view(line: Line) -> bool:  # without errors a curve lies outside the axes
        return bool((np.minimum(line.x, line.y) > ndtri(0.0005)).any())

    ticks = {float(ndtri(percent / 100)): f"{percent:g}" for percent in _PERCENTS}
    x, y = (Axis(label, ticks, (ndtri(0.0005), ndtri(0.9))) for label in ("False accepts (%)", "Misses (%)"))
    panels = {title: {system: line(curve) for system, curve in own.items()} for title, own in curves.items()}
    seen = {title: lines for title, lines in panels.items() if any(map(in_view, lines.values()))}
    return chart("det", caption, x, y, seen, style)


def staircase(curve: TradeOff) -> tuple[Floats, Floats]:
    """False accepts and misses with the corners between thresholds: a slope would promise too much."""
    return np.repeat(curve.false_accepts, 2)[:-1], np.repeat(curve.misses, 2)[1:]

"""Line charts in a style fit for print. Matplotlib loads only when one is drawn."""

import io
import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from sidlab.stages.reporting.document import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, less their yellow. Markers and dashes tell the lines apart in grey.
_COLOURS = ("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_MARKERS = "os^Dv<>PXh"
_DASHES = ("-", "--", "-.", ":")
_KOREAN_FONTS = ("Noto Sans CJK KR", "Noto Sans CJK JP", "NanumGothic", "Malgun Gothic", "AppleGothic")
_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "font.size": 9,
    "grid.color": "0.9",
    "legend.fontsize": 8,
    "legend.frameon": False,
    "legend.handlelength": 3.2,
    "lines.linewidth": 1.2,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "text.parse_math": False,  # a name such as $x$ stays text
}
_METADATA: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}
# In inches. A fixed layout spares Matplotlib a second drawing of each figure.
_LEFT, _BOTTOM, _TOP, _HEIGHT, _LETTER = 0.7, 0.65, 0.3, 2.6, 0.075
_PANELS_IN_A_ROW = 3


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Mapping[float, str] | None = None
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    bars: Sequence[tuple[float, float]] = ()  # the ends of each point's error bar


Panels = Mapping[str, Mapping[str, Line]]  # by the panel's title, then by the line's label


@contextmanager
def canvas(width: float, height: float) -> Iterator["Figure"]:
    """A figure that the user's matplotlibrc does not affect. Save it inside the block."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.font_manager import get_font_names

    fonts = ["DejaVu Sans", *sorted(set(_KOREAN_FONTS).intersection(get_font_names()))]
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"font.family": fonts})
        yield Figure((width, height))


def picture(figure: "Figure", name: str, caption: str) -> Picture:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # or each PDF puts 50 lines in a job's log
    formats = {}
    for extension, metadata in _METADATA.items():
        content = io.BytesIO()
        figure.savefig(content, format=extension, dpi=150, metadata=metadata)
        formats[extension] = content.getvalue()
    return Picture(name, caption, formats)


def chart(name: str, caption: str, x: Axis, y: Axis, panels: Panels) -> Picture:
    labels = list(dict.fromkeys(label for lines in panels.values() for label in lines))
    groups = _legible_groups(labels)
    columns = min(len(panels), _PANELS_IN_A_ROW)
    rows_in_group = math.ceil(len(panels) / columns)
    panel_width, row_height = (3.9 if columns == 1 else 2.7), _BOTTOM + _HEIGHT + _TOP
    legend_left = columns * (_LEFT + panel_width) + 0.1
    width = legend_left + 0.7 + _LETTER * max(map(len, labels))
    height = len(groups) * rows_in_group * row_height
    with canvas(width, height) as figure:
        first: Axes | None = None
        for index, group in enumerate(groups):
            top = height - index * rows_in_group * row_height - _TOP
            handles: dict[str, Any] = {}
            for place, (title, lines) in enumerate(panels.items()):
                row, column = divmod(place, columns)
                left, bottom = _LEFT + column * (_LEFT + panel_width), top - row * row_height - _HEIGHT
                box = (left / width, bottom / height, panel_width / width, _HEIGHT / height)
                axes = figure.add_axes(box, sharey=first)
                first = first or axes
                handles |= _draw_lines(axes, group, lines)
                _label(axes, title, x, y)
            corner = (legend_left / width, top / height)
            figure.legend(
                list(handles.values()),
                list(handles),
                loc="upper left",
                bbox_to_anchor=corner,
                borderaxespad=0,
            )
        return picture(figure, name, caption)


def _legible_groups(labels: Sequence[str]) -> list[list[str]]:
    """Share many lines out evenly, repeating the first, which is the baseline, in every group."""
    if len(labels) <= len(_MARKERS):
        return [list(labels)]
    others = labels[1:]
    size = math.ceil(len(others) / math.ceil(len(others) / len(_COLOURS)))
    return [[labels[0], *others[start : start + size]] for start in range(0, len(others), size)]


def _draw_lines(axes: "Axes", labels: Sequence[str], lines: Mapping[str, Line]) -> dict[str, Any]:
    handles = {}
    for index, label in enumerate(labels):
        if (line := lines.get(label)) is None:
            continue
        x, colour = np.asarray(line.x, float), _COLOURS[index % len(_COLOURS)]
        if line.bars:
            step = 0.025 if len(x) > 1 else 0.08  # aside, so that no bar hides another
            x = x + step * (index - (len(labels) - 1) / 2)
            low, high = np.transpose(line.bars)
            axes.vlines(x, low, high, colour, linewidth=0.7)
        [handles[label]] = axes.plot(
            x,
            line.y,
            color=colour,
            linestyle=_DASHES[index % len(_DASHES)],
            marker=_MARKERS[index],
            markerfacecolor="white" if index % 2 else colour,
            markevery=(index / 50, 0.2) if len(x) > 25 else None,
        )
    return handles


def _label(axes: "Axes", title: str, x: Axis, y: Axis) -> None:
    axes.set_title(title, y=1)  # a given height is not searched for
    axes.grid(True)
    axes.set_axisbelow(True)
    for side, axis, set_limits in (axes.xaxis, x, axes.set_xlim), (axes.yaxis, y, axes.set_ylim):
        side.set_label_text(axis.label)
        if axis.ticks is not None:
            crowded = side is axes.xaxis and max(map(len, axis.ticks.values())) * len(axis.ticks) > 45
            slant: dict[str, Any] = {"rotation": 12, "fontsize": 7} if crowded else {}
            side.set_ticks(list(axis.ticks), list(axis.ticks.values()), **slant)
        if axis.limits is not None:
            set_limits(axis.limits)


def steps(label: str, names: Sequence[str]) -> Axis:
    """An axis with the names at 0, 1, 2 and so on."""
    return Axis(label, dict(enumerate(names)), (-0.5, len(names) - 0.5))

"""Charts at their printed size, in 8 pt type. Matplotlib loads only when one is drawn."""

import io
import logging
import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from sidlab.stages.reporting.document import Picture
from sidlab.stages.reporting.escaping import one_line
from sidlab.stages.reporting.style import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Item = TypeVar("Item")

MOST_LINES = 5  # in a panel
_MOST_MARKERS = 8  # side by side, where no lines join them
_MOST_PANELS = 3  # in a figure
# Okabe and Ito's colours less their yellow, then three of Tol's. Markers and dashes serve in grey.
_COLOURS = (
    *("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7"),
    *("#E69F00", "#56B4E9", "#882255", "#999933", "#332288"),
)
_MARKERS = "os^Dv<>PX"
_DASHES = ("-", "--", "-.", ":")
_KOREAN_FONTS = ("Noto Sans CJK KR", "Noto Sans CJK JP", "NanumGothic", "Malgun Gothic", "AppleGothic")
_RC: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlepad": 3,
    "axes.titlesize": 8,
    "axes.titley": 1,  # a given height is not searched for
    "font.size": 8,
    "grid.color": "0.9",
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.columnspacing": 1,
    "legend.frameon": False,
    "legend.handlelength": 2.4,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "text.parse_math": False,  # a name such as $x$ stays text
}
_METADATA: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}
# In millimetres. A fixed layout spares Matplotlib a second drawing of each figure.
_LEFT, _RIGHT, _BOTTOM, _LINE, _LETTER, _HANDLE = 12.5, 2.5, 10.5, 3.8, 1.9, 11


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Mapping[float, str] | None = None
    limits: tuple[float, float] | None = None
    ordered: bool = True  # no line joins the points along an axis of mere names


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    bars: Sequence[tuple[float, float]] = ()  # the ends of each point's error bar

    @property
    def places(self) -> set[float]:
        """Where along x it has a value."""
        return set(np.asarray(self.x, float)[np.isfinite(np.asarray(self.y, float))].tolist())


Lines = Mapping[str, Line]  # by system
Panels = Mapping[str, Lines]  # by title


def categories(label: str, names: Sequence[str], ordered: bool = False) -> Axis:
    """An axis with the names at 0, 1, 2 and so on."""
    return Axis(label, dict(enumerate(names)), (-0.5, len(names) - 0.5), ordered)


@contextmanager
def canvas(width_mm: float, height_mm: float) -> Iterator["Figure"]:
    """A figure that the user's matplotlibrc does not affect. Save it inside the block."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.font_manager import get_font_names

    # STIX suits a paper's Times, and embedding it takes a fraction of DejaVu's time.
    fonts = ["STIXGeneral", "DejaVu Sans", *sorted(set(_KOREAN_FONTS).intersection(get_font_names()))]
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_RC | {"font.family": fonts})
        yield Figure((width_mm / 25.4, height_mm / 25.4))


def add_axes(figure: "Figure", left: float, bottom: float, width: float, height: float) -> "Axes":
    """Axes at a place given in millimetres, with their labels at fixed distances."""
    across, up = figure.get_size_inches() * 25.4
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    axes.xaxis.set_label_coords(0.5, -(_BOTTOM - _LINE) / height)
    axes.yaxis.set_label_coords(-(_LEFT - _LINE) / width, 0.5)
    return axes


def picture(figure: "Figure", name: str, caption: str) -> Picture:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # or each PDF puts 50 lines in a job's log
    formats = {}
    for extension, metadata in _METADATA.items():
        content = io.BytesIO()
        figure.savefig(content, format=extension, dpi=200, metadata=metadata)
        formats[extension] = content.getvalue()
    return Picture(name, caption, formats)


def chart(name: str, caption: str, x: Axis, y: Axis, panels: Panels, style: Style) -> list[Picture]:
    """Panels one above another, in as many figures as they need. One with a single x value is left out."""
    most = MOST_LINES if x.ordered else _MOST_MARKERS
    groups = {
        title: _groups({system: line for system, line in lines.items() if line.places}, most)
        for title, lines in panels.items()
    }
    legible = [
        (title, group)
        for same_systems in zip_longest(*groups.values())
        for title, group in zip(groups, same_systems, strict=True)
        if group and len({place for line in group.values() for place in line.places}) > 1
    ]
    return [
        _figure(f"{name}_{number}" if number > 1 else name, caption, x, y, share, style)
        for number, share in enumerate(_shares(legible, _MOST_PANELS), 1)
    ]


def dot_chart(name: str, caption: str, label: str, points: Lines, style: Style) -> list[Picture]:
    """A row for each system's one point, where there is nothing to run along x."""
    points = {system: line for system, line in points.items() if line.places}
    if len(points) < 2:
        return []
    names = [_folded(style.name(system), 0.45 * style.width_mm) for system in points]
    left = 4 + _LETTER * max(len(line) for text in names for line in text.splitlines() or [""])
    height = len(names) * (1.2 + _LINE * max(text.count("\n") + 1 for text in names))
    with canvas(style.width_mm, height + _BOTTOM + 1) as figure:
        axes = add_axes(figure, left, _BOTTOM, style.width_mm - left - 2 * _RIGHT, height)
        for row, (system, line) in enumerate(points.items()):
            look = _look(style.number(system))
            axes.plot(line.bars[0], [row, row], color=look["color"], linewidth=0.7)
            axes.plot(line.y, [row], **look)
        _label(axes, Axis(label), Axis("", dict(enumerate(names)), (len(names) - 0.5, -0.5)))
        return [picture(figure, name, caption)]


def _shares(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """The fewest even shares of at most so many."""
    size = math.ceil(len(items) / math.ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def _groups(lines: Lines, most: int) -> list[Lines]:
    """Share many lines out, repeating the first, which is the baseline, in every group."""
    items = list(lines.items())
    return [dict([items[0], *share]) for share in _shares(items[1:], most - 1)] or [lines]


def _folded(text: str, width_mm: float) -> str:
    return textwrap.fill(one_line(text), max(4, int(width_mm / _LETTER)))


def _figure(
    name: str, caption: str, x: Axis, y: Axis, panels: Sequence[tuple[str, Lines]], style: Style
) -> Picture:
    width = style.width_mm - _LEFT - _RIGHT
    ticks = [one_line(text) for text in (x.ticks or {}).values()]
    longest = _LETTER * max(map(len, ticks), default=0)
    slanted = not x.ordered and longest * len(ticks) > 1.1 * width
    below = _BOTTOM - (0 if x.label else _LINE) + (longest / 2 if slanted else 0)

    legends, heights = [], []
    for index, (title, lines) in enumerate(panels):
        repeated = index and list(lines) == list(panels[index - 1][1])
        labels = [] if repeated else [_folded(style.name(each), style.width_mm - _HANDLE) for each in lines]
        across = int(style.width_mm / (_HANDLE + _LETTER * max(map(len, labels), default=0))) or 1
        rows = math.ceil(sum(label.count("\n") + 1 for label in labels) / across)
        legends.append((labels, across))
        heights.append(3.5 + _LINE * (rows + bool(title)) + style.height_mm + below)

    with canvas(style.width_mm, sum(heights)) as figure:
        for index, ((title, lines), (labels, across)) in enumerate(zip(panels, legends, strict=True)):
            axes = add_axes(figure, _LEFT, sum(heights[index + 1 :]) + below, width, style.height_mm)
            handles = _draw_lines(axes, lines, x, style)
            axes.set_title(one_line(title))
            _label(axes, x, y)
            axes.xaxis.set_label_coords(0.5, -(below - _LINE) / style.height_mm)
            if slanted:
                axes.tick_params("x", labelrotation=30)
                for text in axes.get_xticklabels():
                    text.set(horizontalalignment="right", rotation_mode="anchor")
            if labels:
                top = (0.5, (sum(heights[index:]) - 1.8) / sum(heights))
                figure.legend(handles, labels, loc="upper center", bbox_to_anchor=top, ncols=across)
        for (title, _), (earlier, _), axes, above in zip(
            panels[1:], panels, figure.axes[1:], figure.axes, strict=False
        ):
            if title == earlier and y.limits is None:  # one panel's lines, shared out
                axes.sharey(above)
                above.autoscale(axis="y")
        return picture(figure, name, caption)


def _look(number: int) -> dict[str, Any]:
    colour = _COLOURS[number % len(_COLOURS)]
    return {
        "color": colour,
        "linestyle": _DASHES[number % len(_DASHES)],
        "marker": _MARKERS[number % len(_MARKERS)],
        "markerfacecolor": "white" if number % 2 else colour,
    }


def _draw_lines(axes: "Axes", lines: Lines, axis: Axis, style: Style) -> list[Any]:
    handles = []
    for index, (system, line) in enumerate(lines.items()):
        x, look = np.asarray(line.x, float), _look(style.number(system))
        aside = index - (len(lines) - 1) / 2  # so that no bar hides another
        if not axis.ordered:
            x, look["linestyle"] = x + min(0.15, 0.8 / len(lines)) * aside, "none"
        elif line.bars and axis.limits:
            low, high = axis.limits
            x = x + (high - low) * 0.008 * aside
        if line.bars:
            bottoms, tops = np.transpose(line.bars)
            axes.vlines(x, bottoms, tops, look["color"], linewidth=0.6)
        handles += axes.plot(
            x, line.y, markevery=(index / 25, 0.2) if len(x) > 15 and not line.bars else None, **look
        )
    return handles


def _label(axes: "Axes", x: Axis, y: Axis) -> None:
    axes.grid(True, axis="both" if x.ordered else "y")
    for side, axis, set_limits in (axes.xaxis, x, axes.set_xlim), (axes.yaxis, y, axes.set_ylim):
        side.set_label_text(one_line(axis.label))
        if axis.ticks is not None:
            names = ["\n".join(map(one_line, text.split("\n"))) for text in axis.ticks.values()]
            side.set_ticks(list(axis.ticks), names)
        if axis.limits is not None:
            set_limits(axis.limits)

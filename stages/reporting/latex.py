"""Tables for a paper: booktabs at 8 pt, never scaled. Columns that do not fit go on underneath."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from sidlab.stages.reporting.escaping import one_line, to_latex
from sidlab.stages.reporting.table import Cell, Table

_POINTS_IN_A_MM = 72.27 / 25.4
_GAP = 4  # points between columns, at least
_LINES_IN_A_FLOAT = 54  # what a page holds, beside the caption
# Widths in points of Computer Modern at 8 pt, rounded up. Times is narrower.
_WIDTHS = (
    dict.fromkeys("0123456789abcdeghknopquvxyz*–/$", 4.5)
    | dict.fromkeys("0123456789aego*–", 4.25)
    | dict.fromkeys("bdhnpu", 4.75)
    | dict.fromkeys("ijl.,:;'![]", 2.4)
    | dict.fromkeys("frstI() _", 3.4)
    | dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZw+-±<>=", 6.65)
    | dict.fromkeys("BCEFJLPRSTZ", 6.25)
    | dict.fromkeys("m%#&", 7.1)
)
_WIDEST = 8.8
_BOLD = 1.16


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: Sequence[str]
    alignment: str
    width: float
    group: str | int


def latex(table: Table, caption: str, label: str, width_mm: float, compact: bool, spanning: bool) -> str:
    """One float, or more if the table is longer than a page. A spanning one crosses both columns."""
    room = width_mm * _POINTS_IN_A_MM
    columns = _columns(table, compact, room)
    panels = _panels(columns[: table.text_columns], columns[table.text_columns :], room)
    per_float = _LINES_IN_A_FLOAT - 4
    floats: list[list[str]] = []
    used = _LINES_IN_A_FLOAT
    for start in range(0, max(1, len(table.rows)), per_float):
        lines = min(per_float, len(table.rows) - start) + 4
        for panel in panels:
            if used + lines > _LINES_IN_A_FLOAT:
                floats.append([])
                used = 0
            floats[-1].append(_tabular(panel, slice(start, start + per_float), room))
            used += lines
    kind = "table*" if spanning else "table"
    captions = [rf"\caption{{{to_latex(caption)}}}\label{{{label}}}"]
    captions += [rf"\caption{{Table~\ref{{{label}}}, continued.}}"] * (len(floats) - 1)
    return "\n".join(
        f"\\begin{{{kind}}}[!tp]\n\\centering\n{title}\n\\smallskip\\fontsize{{8}}{{9.5}}\\selectfont\n"
        + "\n\\par\\smallskip\n".join(tabulars)
        + f"\n\\end{{{kind}}}\n"
        for title, tabulars in zip(captions, floats, strict=True)
    )


def as_label(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))


def _width(text: str) -> float:
    return sum(_WIDTHS.get(character, _WIDEST) for character in one_line(text))


def _best(table: Table) -> set[tuple[int, int]]:
    """The row and column of each cell to set in bold. Where all are equal, none is."""
    groups: dict[str | int, dict[tuple[int, int], float]] = defaultdict(dict)
    for row, cells in enumerate(table.rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, Cell) and not math.isnan(cell.merit):
                groups[cell.group or column][row, column] = cell.merit
    return {
        place
        for merits in groups.values()
        for place, merit in merits.items()
        if merit == max(merits.values()) > min(merits.values())
    }


def _columns(table: Table, compact: bool, room: float) -> list[_Column]:
    best = _best(table)
    columns = []
    for index, column in enumerate(zip(table.header, *table.rows, strict=True)):
        heading, *texts = (
            cell.compact if compact and isinstance(cell, Cell) else str(cell) for cell in column
        )
        cells, widths, group = [], [0.0], getattr(column[0], "group", "") or index
        for row, text in enumerate(texts):
            value, space, rest = text.partition(" ")
            bold = (row, index) in best
            cells.append(rf"\textbf{{{to_latex(value)}}}{space}{to_latex(rest)}" if bold else to_latex(text))
            widths.append(_width(text) + bold * (_BOLD - 1) * _width(value))
        lines = _wrapped(heading, max(widths))
        width = max(*widths, *map(_width, lines))
        side = "l" if index < table.text_columns else "r"
        widest = 0.6 * room / table.text_columns if side == "l" else 0.35 * room
        if width > widest:
            broken = [rf"\raggedright {_breakable(text)}" for text in (heading, *texts)]
            columns.append(_Column(broken[0], broken[1:], f"p{{{widest:.0f}pt}}", widest, group))
        else:
            columns.append(_Column(_stacked(lines, side), cells, side, width, group))
    return columns


def _wrapped(heading: str, width: float) -> list[str]:
    """A heading in lines no wider than its column, where its words allow."""
    lines: list[str] = []
    words = re.split(r"(?<!\d) | (?!dB)", heading)
    width = max(width, *map(_width, words))
    for word in words:
        if lines and (word == "%" or _width(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _stacked(lines: Sequence[str], side: str) -> str:
    text = r"\\".join(map(to_latex, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}" if len(lines) > 1 else text


def _breakable(text: str) -> str:
    """A long name may break after punctuation, or after any six characters without."""
    return r"\allowbreak{}".join(map(to_latex, re.findall(r".{1,6}?(?:\b|_|$)|.{6}", one_line(text))))


def _panels(labels: list[_Column], values: list[_Column], room: float) -> list[list[_Column]]:
    """The fewest even shares of the columns that fit, each after the rows' labels."""
    panels = [labels]
    for units in (
        [list(each) for _, each in groupby(values, lambda column: column.group)],
        [[x] for x in values],
    ):
        for count in range(1, len(units) + 1):
            size = math.ceil(len(units) / count)
            panels = [[*labels, *chain(*units[start : start + size])] for start in range(0, len(units), size)]
            if all(_gap(panel, room) >= _GAP for panel in panels):
                return panels
    return panels


def _gap(columns: Sequence[_Column], room: float) -> float:
    return (room - sum(column.width for column in columns)) / max(1, len(columns) - 1)


def _tabular(columns: Sequence[_Column], rows: slice, room: float) -> str:
    header, *body = (
        " & ".join(line) + (r" \tabularnewline" if columns[-1].alignment[0] == "p" else r" \\")
        for line in zip(*([column.heading, *column.cells[rows]] for column in columns), strict=True)
    )
    padding = min(6, math.floor(5 * max(_GAP, _gap(columns, room))) / 10)
    return "\n".join(
        [
            rf"\setlength{{\tabcolsep}}{{{padding:g}pt}}%",
            rf"\begin{{tabular}}{{@{{}}{''.join(column.alignment for column in columns)}@{{}}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}",
        ]
    )

"""One table of plain text, as CSV or Markdown."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sidlab.stages.reporting.escaping import from_csv_cell, to_csv_cell, to_markdown

_WIDEST_PADDING = 48  # one long cell should not stretch every line


@dataclass(frozen=True)
class Cell:
    """A table's entry with what print needs to know of it. A plain string serves for any other."""

    text: str
    compact: str  # for one column of a paper: the value without its interval
    merit: float = math.nan  # the highest is set in bold
    group: str = ""  # the cells that it is ranked among; or a heading's inseparable neighbours

    def __str__(self) -> str:
        return self.text


Row = Sequence[str | Cell]


@dataclass(frozen=True)
class Table:
    header: Row
    rows: Sequence[Row]
    caption: str = ""
    text_columns: int = 1  # the leading columns align left, and the others right
    name: str = ""  # of its LaTeX file and label
    compact_caption: str = ""  # where the compact form needs another

    @classmethod
    def from_csv(cls, content: bytes) -> Self:
        lines = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        header, *rows = ([from_csv_cell(cell) for cell in line] for line in lines if line)
        return cls(header, rows)

    def lines(self) -> list[list[str]]:
        """The header, and then the rows."""
        return [list(map(str, line)) for line in (self.header, *self.rows)]

    def records(self) -> list[dict[str, str]]:
        header, *rows = self.lines()
        return [dict(zip(header, row, strict=True)) for row in rows]

    def csv(self) -> bytes:
        return "".join(map(_csv_line, self.lines())).encode(errors="backslashreplace")

    def markdown(self) -> str:
        columns = []
        for index, column in enumerate(zip(*self.lines(), strict=True)):
            cells = [to_markdown(cell) for cell in column]
            width = min(_WIDEST_PADDING, max(3, *map(len, cells)))
            pad, rule = (str.ljust, "-") if index < self.text_columns else (str.rjust, ":")
            columns.append([pad(cell, width) for cell in (cells[0], rule.rjust(width, "-"), *cells[1:])])
        grid = "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
        return f"{to_markdown(self.caption)}\n\n{grid}" if self.caption else grid


def _csv_line(cells: Sequence[str]) -> str:
    # The csv module quotes a carriage return only if its lines end in one.
    text = io.StringIO()
    csv.writer(text, lineterminator="\r\n").writerow(map(to_csv_cell, cells))
    return text.getvalue().removesuffix("\r\n") + "\n"

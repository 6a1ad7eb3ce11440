"""One table of plain text, as CSV, Markdown or LaTeX."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sidlab.stages.reporting.escaping import from_csv_cell, to_csv_cell, to_latex, to_markdown

_WIDEST_PADDING = 48  # one long cell should not stretch every line


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    text_columns: int = 1  # the leading columns align left, and the others right

    @classmethod
    def from_csv(cls, content: bytes) -> Self:
        lines = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        header, *rows = ([from_csv_cell(cell) for cell in line] for line in lines if line)
        return cls(header, rows)

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def csv(self) -> bytes:
        text = io.StringIO()
        lines = (map(to_csv_cell, line) for line in (self.header, *self.rows))
        csv.writer(text, lineterminator="\n").writerows(lines)
        return text.getvalue().encode()

    def markdown(self) -> str:
        columns = []
        for index, column in enumerate(zip(self.header, *self.rows, strict=True)):
            cells = [to_markdown(cell) for cell in column]
            width = min(_WIDEST_PADDING, max(3, *map(len, cells)))
            pad, rule = (str.ljust, "-") if index < self.text_columns else (str.rjust, ":")
            columns.append([pad(cell, width) for cell in (cells[0], rule.rjust(width, "-"), *cells[1:])])
        grid = "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
        return f"{to_markdown(self.caption)}\n\n{grid}" if self.caption else grid

    def latex(self) -> str:
        header, *rows = (" & ".join(map(to_latex, line)) + r" \\" for line in (self.header, *self.rows))
        alignment = ("l" * self.text_columns).ljust(len(self.header), "r")
        lines = [
            r"\begin{table}[!htbp]",
            r"\centering",
            rf"\caption{{{to_latex(self.caption)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            *(r"\hline", header, r"\hline", *rows, r"\hline"),
            r"\end{tabular}}",
            r"\end{table}",
        ]
        return "\n".join(lines)

"""Delimited text as people save it: from a spreadsheet, from pandas, or typed by hand."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from sidlab.stages.errors import SidlabError

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 100
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


@dataclass(frozen=True)
class Delimited:
    delimiter: str
    header: list[str]
    rows: Iterator[Row]  # read on demand; a row is at least as long as the header


def read_delimited(
    path: Path,
    *required: str | Collection[str],
    encoding: str = "utf-8-sig",
    remedy: str = "Save it as CSV UTF-8.",
) -> Delimited:
    """The header is the first line that names every required column, and it settles the delimiter.

    A required column is a lower-case name, or several of which one will do. Cells are stripped of spaces.
    Blank rows are skipped, and so is the header where joined files repeat it.
    """
    wanted = [[names] if isinstance(names, str) else list(names) for names in required]
    lines = _lines(path, encoding, remedy)
    for number, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), 1):
        for delimiter in _DELIMITERS:
            header = _cells(line, delimiter)
            if all(set(names) & set(_lowered(header)) for names in wanted):
                return Delimited(delimiter, header, _rows(path, lines, delimiter, header, number))
    columns = " and ".join(names[0] for names in wanted)
    raise SidlabError(f"{path} has no header that names {columns}. Add a first row that names the columns.")


def _lines(path: Path, encoding: str, remedy: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding) as file:
            yield from file
    except OSError as error:
        raise SidlabError(f"Cannot read {path}: {error.strerror}. Name a CSV file.") from error
    except (UnicodeError, LookupError) as error:
        raise SidlabError(f"Cannot read {path} as text ({error}). {remedy}") from error


def _rows(path: Path, lines: Iterator[str], delimiter: str, header: list[str], above: int) -> Iterator[Row]:
    if delimiter == "\t":
        rows: Iterator[Row] = enumerate((_cells(line, delimiter) for line in lines), above + 1)
    else:
        rows = _quoted_rows(path, lines, delimiter, len(header), above)
    names = _lowered(header)
    for number, cells in rows:
        if any(cells) and _lowered(cells) != names:
            yield number, cells + [""] * (len(header) - len(cells))


def _cells(line: str, delimiter: str) -> list[str]:
    """Tab-separated files such as Common Voice's quote nothing, so only quotes around a whole cell count."""
    if delimiter == "\t":
        cells = (cell.strip() for cell in line.split("\t"))
        return [cell[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(cell) else cell for cell in cells]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:  # a cell too long for any header
        return []


def _quoted_rows(path: Path, lines: Iterator[str], delimiter: str, width: int, above: int) -> Iterator[Row]:
    spanned: list[str] = []  # the lines of the row being read

    def source() -> Iterator[str]:
        for line in chain(lines, [""]):  # only a quote left open draws the added line into a row
            spanned.append(line)
            yield line

    number = above + 1
    try:
        for cells in csv.reader(source(), delimiter=delimiter, skipinitialspace=True):
            if cells and not spanned[-1]:
                raise SidlabError(f"{path}, line {number}: a quote is never closed. Close or remove it.")
            if len(spanned) > 1 and sum(line.count(delimiter) >= width - 1 for line in spanned) > 1:
                raise SidlabError(
                    f"{path}, line {number}: a cell runs over several lines that look like rows. "
                    "Look for a stray quote."
                )
            yield number, [cell.strip() for cell in cells]
            number += len(spanned)
            spanned.clear()
    except csv.Error as error:
        raise SidlabError(f"{path}, line {number}: {error}. Look for an unclosed quote.") from error


def _lowered(cells: list[str]) -> list[str]:
    return [cell.lower() for cell in cells]

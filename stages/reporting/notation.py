"""Numbers as spreadsheets write them, with a decimal point or comma and perhaps thousands grouped."""

import math
import re
from collections.abc import Callable, Iterator

_NUMBER = r"[+-]?(([1-9]\d{0,2}(%s\d{3})+|\d+)(%s\d*)?|%s\d+)([eE][+-]?\d+)?"
_WITH_POINT = re.compile(_NUMBER % (",", r"\.", r"\."))
_WITH_COMMA = re.compile(_NUMBER % (r"\.", ",", ","))


def as_number(text: str) -> float:
    """NaN if it is none."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def notation(cells: Callable[[], Iterator[str]], delimiter: str) -> tuple[Callable[[str], float], str | None]:
    """How to read every number of one file, and a cell that leaves it in doubt.

    -1,531 is read as the rest of the file shows: beside -41,25 or beside -41.25.
    """
    comma = next((cell for cell in cells() if "," in cell), None)
    if comma is None and delimiter != ";":  # semicolons come from where a point may group thousands
        return as_number, None
    only_point = only_comma = either = whole = None
    for cell in cells():
        with_point, with_comma = _WITH_POINT.fullmatch(cell), _WITH_COMMA.fullmatch(cell)
        if not with_point or not with_comma:
            only_point, only_comma = only_point or (with_point and cell), only_comma or (with_comma and cell)
        elif "," in cell or "." in cell:
            either = either or cell
        else:
            whole = cell
    if only_comma and not only_point:
        return lambda cell: as_number(
            cell.replace(".", "").replace(",", ".") if _WITH_COMMA.fullmatch(cell) else ""
        ), None
    unclear = only_comma if only_point else either if comma or whole else None
    return lambda cell: as_number(cell.replace(",", "") if _WITH_POINT.fullmatch(cell) else ""), unclear

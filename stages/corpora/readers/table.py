"""A CSV file that lists recordings, as a spreadsheet saves it or a person types it."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Role, Sex, Utterance
from sidlab.stages.corpora.protocol import ROLES
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex, read_text
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import refuse

_EXPECTED = "a CSV file with the columns path and speaker"
_COLUMNS = {name: name for name in ("path", "speaker", "sex", "session", "role")} | {"gender": "sex"}
_ROLES: dict[str, Role | None] = {role: role for role in ROLES} | {"": None, "enrol": "enroll"}
_SURPLUS = "cells beyond the header"
_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 100


@dataclass(frozen=True)
class Csv:
    path: str | None = None
    encoding: str = "utf-8-sig"
    raw: RawFormat = field(default_factory=RawFormat)

    def __call__(self) -> Corpus:
        table = locate(self.path, _EXPECTED)
        text = read_text(table, self.encoding, "Save it as CSV UTF-8, or set corpus.encoding.")
        utterances, problems = [], []
        lines: dict[tuple[Clip, Role | None], int] = {}
        listings: Counter[str] = Counter()
        sexes: dict[str, Sex] = {}
        for line, row in _rows(table, text):
            try:
                one = self._utterance(row, table.parent, f"line {line}")
            except SidlabError as error:
                problems.append(str(error))
                continue
            if (first := lines.setdefault((one.audio, one.role), line)) != line:
                problems.append(f"line {line}: {one.id} is already on line {first}. Remove one of the two.")
            if one.sex and sexes.setdefault(one.speaker, one.sex) != one.sex:
                problems.append(f"line {line}: speaker {one.speaker} has the other sex above. Correct one.")
            listings[one.id] += 1  # a file may serve in two roles, such as background and enroll
            utterances.append(one if listings[one.id] == 1 else replace(one, id=f"{one.id}#{one.role}"))
        refuse(str(table), problems)
        utterances = [one if one.sex else replace(one, sex=sexes.get(one.speaker)) for one in utterances]
        return corpus_of(table.stem, utterances, table, _EXPECTED)

    def _utterance(self, row: dict[str, str], folder: Path, place: str) -> Utterance:
        if _SURPLUS in row:
            raise SidlabError(
                f"{place}: more cells than the header. Quote any cell that holds the separator."
            )
        for column in ("path", "speaker"):
            if not row.get(column):
                raise SidlabError(f"{place}: the {column} is blank. Fill it in, or remove the row.")
        if any("\n" in cell for cell in row.values()):
            raise SidlabError(f"{place}: a cell runs over several lines. Look for a stray quote.")
        if (role := row.get("role", "").lower()) not in _ROLES:
            raise SidlabError(f"{place}: the role is {row['role']!r}. Write one of {', '.join(ROLES)}.")
        name = row["path"].replace("\\", "/")
        path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
        return Utterance(
            id=name,
            speaker=unicodedata.normalize("NFC", row["speaker"]),  # macOS spells Hangul in pieces
            audio=AudioFile(path, raw=self.raw.of(path)),
            sex=parse_sex(row.get("sex", ""), place),
            session=row.get("session") or None,
            role=_ROLES[role],
        )


def _rows(table: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the header, with its line number."""
    lines = io.StringIO(text).readlines()
    try:
        above, delimiter, header = _header(table, lines)
        # Only a quote left open, which would swallow every later row, reaches the added blank line.
        reader = csv.reader([*lines[above:], "\n"], delimiter=delimiter, skipinitialspace=True)
        line = above
        for cells in reader:
            first, line = line + 1, above + reader.line_num
            cells = [cell.strip() for cell in cells]
            if cells and line > len(lines):
                raise SidlabError(f"{table}, line {first}: a quote is never closed. Close or remove it.")
            if any(cells) and _columns(cells) != header:  # joined lists repeat their header
                row = {column: cell for column, cell in zip(header, cells, strict=False) if column}
                yield first, row | ({_SURPLUS: ""} if any(cells[len(header) :]) else {})
    except csv.Error as error:
        raise SidlabError(f"{table} is not a CSV file ({error}). Look for an unclosed quote.") from error


def _header(table: Path, lines: list[str]) -> tuple[int, str, list[str | None]]:
    """The header is the first line that names both columns, and it settles the delimiter."""
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES], 1):
        for delimiter in _DELIMITERS:
            header = _columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if "path" in header and "speaker" in header:
                if twice := [column for column, count in Counter(header).items() if column and count > 1]:
                    raise SidlabError(f"{table}, line {number}: two columns give the {twice[0]}. Keep one.")
                return number, delimiter, header
    raise SidlabError(
        f"{table} has no header that names the columns path and speaker. "
        "Add one, such as: path,speaker,sex,session,role"
    )


def _columns(cells: list[str]) -> list[str | None]:
    return [_COLUMNS.get(cell.strip().lower()) for cell in cells]

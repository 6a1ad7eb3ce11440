"""Read another toolkit's scores: a matrix as a spreadsheet or pandas saves it, or Kaldi's three columns."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.results import CLEAN, NO_CHANNEL, Trials
from sidlab.stages.reporting.escaping import from_csv_cell, one_line, to_csv_cell
from sidlab.stages.reporting.notation import as_number, notation
from sidlab.stages.runtime.delimited import read_delimited
from sidlab.stages.types import Floats

UNNAMED = "unnamed"  # the noise of a test whose file gives only its SNR

_LABELS = ("utterance", "noise", "snr", "channel")
_NAMED_AT_MOST = 10
_MATRIX = (
    "It needs an `utterance` column, a column for each enrolled speaker, and a row of finite scores for "
    "each test in each condition."
)
_COLUMNS = (
    "It needs a line `speaker test score`, with a finite score, for each enrolled speaker and each test."
)

Problems = dict[str, list[str]]  # what is wrong, and where
Matrix = tuple[Condition, tuple[str, ...], Floats]  # with the noise in each test, and tests × speakers
Trial = tuple[Condition, int, str]  # with the test's number, and its noise


def read_scores(path: Path, trials: Trials, condition: Condition) -> list[Matrix]:
    """The scores are in that condition, unless the file has columns that say otherwise."""
    first = next(fields_of(path), [])
    is_header = "utterance" in re.split(r'[ ,;|"]', " ".join(first).lower())
    if len(first) == 3 and math.isfinite(as_number(first[2].replace(",", ""))) and not is_header:
        noise = CLEAN if condition.snr is None else UNNAMED
        return [(condition, (noise,) * len(trials.utterances), _three_columns(path, trials))]
    return _matrices(path, trials, condition)


def refuse_mismatch(path: Path, needs: str, problems: Problems) -> None:
    lines = []
    for problem, names in problems.items():
        more = f" and {len(names) - _NAMED_AT_MOST} more" if len(names) > _NAMED_AT_MOST else ""
        lines.append(f"\n  {problem}: {one_line(', '.join(names[:_NAMED_AT_MOST]))}{more}")
    if lines:
        raise SidlabError(f"{path} does not match the trials. {needs}{''.join(lines)}")


def fields_of(path: Path) -> Iterator[list[str]]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from filter(None, map(str.split, file))
    except (OSError, UnicodeError) as error:
        raise SidlabError(f"Cannot read {path} ({error}): name a file of scores saved as UTF-8.") from error


def _three_columns(path: Path, trials: Trials) -> Floats:
    speakers, tests = (
        {name: place for place, name in enumerate(names)} for names in (trials.speakers, trials.utterances)
    )
    problems: Problems = defaultdict(list)
    scores = np.full((len(tests), len(speakers)), np.nan)
    for fields in fields_of(path):
        speaker, test, score = (*fields, "", "")[:3]
        # Our own files percent-encode a name, and another toolkit's may hold a plain %.
        place = (
            tests.get(unquote(test), tests.get(test)),
            speakers.get(unquote(speaker), speakers.get(speaker)),
        )
        if len(fields) != 3 or not math.isfinite(value := as_number(score)):
            problems["lines that are not a speaker, a test and a finite number"].append(" ".join(fields))
        elif None in place:
            problems["unknown speakers or tests"].append(f"{speaker} {test}")
        elif not math.isnan(scores[place]):
            problems["repeated trials"].append(f"{speaker} {test}")
        else:
            scores[place] = value
    for row, column in np.argwhere(np.isnan(scores)):
        problems["missing trials"].append(f"{trials.speakers[column]} {trials.utterances[row]}")
    refuse_mismatch(path, _COLUMNS, problems)
    return scores


def _places(names: Sequence[str]) -> dict[str, int]:
    """Each name's index, also as we escape it and, if unambiguous, as spreadsheets shorten 007 to 7."""
    numbers = defaultdict(list)
    for index, name in enumerate(names):
        if name.isdecimal():
            numbers[name.lstrip("0") or "0"].append(index)
    stripped = {number: indices[0] for number, indices in numbers.items() if len(indices) == 1}
    escaped = {to_csv_cell(name): index for index, name in enumerate(names)}
    return stripped | escaped | {name: index for index, name in enumerate(names)}


def _columns(header: Sequence[str], trials: Trials, problems: Problems) -> tuple[dict[str, int], list[int]]:
    """Where the labels are, and where each enrolled speaker is."""
    places = _places(trials.speakers)
    labels: dict[str, int] = {}
    speakers: dict[int, int] = {}
    for column, name in reversed(list(enumerate(header))):  # a speaker called "noise" is the last such column
        if name in places and places[name] not in speakers:
            speakers[places[name]] = column
        elif name.lower() in _LABELS and name.lower() not in labels:
            labels[name.lower()] = column
        elif name and not name.startswith("Unnamed: "):  # the index that pandas writes
            problems["repeated or unknown columns"].insert(0, name)
    missing = [] if "utterance" in labels else ["utterance"]
    if missing := missing + [name for index, name in enumerate(trials.speakers) if index not in speakers]:
        problems["missing columns"] = missing
    return labels, [speakers[index] for index in sorted(speakers)]


def _matrices(path: Path, trials: Trials, default: Condition) -> list[Matrix]:
    def named(trial: Trial) -> str:
        condition, test, noise = trial
        words = [] if noise in ("", CLEAN) else [noise]
        return f"{trials.utterances[test]} ({' '.join([*words, str(condition)])})"

    problems: Problems = defaultdict(list)
    table = read_delimited(path, "utterance")
    labels, speakers = _columns(table.header, trials, problems)
    refuse_mismatch(path, _MATRIX, problems)
    tests = _places(trials.utterances)
    rows: dict[Trial, str] = {}  # the cells are joined, which takes a tenth of the memory
    for _, cells in table.rows:
        utterance, noise, level, channel = (
            cells[labels[name]] if name in labels else None for name in _LABELS
        )
        snr = (
            default.snr
            if level is None
            else None
            if level in ("", CLEAN)
            else as_number(level.replace(",", "."))
        )
        noise = from_csv_cell(noise or (CLEAN if snr is None else UNNAMED))
        channel = default.channel if channel is None else from_csv_cell(channel) or NO_CHANNEL
        if utterance not in tests:
            problems["utterances that are not tests"].append(str(utterance))
        elif (snr is None) != (noise == CLEAN) or not math.isfinite(snr or 0):
            problems["rows whose snr does not suit their noise (a number, or empty if clean)"].append(
                utterance
            )
        elif (trial := (Condition(channel, snr), tests[utterance], noise)) in rows:
            problems["repeated rows"].append(named(trial))
        else:
            if any(cells[len(table.header) :]):
                problems["rows longer than the header"].append(named(trial))
            rows[trial] = "\0".join(cells[column].replace("\0", "?") for column in speakers)

    def cells_with_places() -> Iterator[tuple[str, Trial, str]]:
        for trial, row in rows.items():
            for speaker, cell in zip(trials.speakers, row.split("\0"), strict=True):
                yield cell, trial, speaker

    number, unclear = notation(lambda: (cell for cell, _, _ in cells_with_places()), table.delimiter)
    if unclear:
        where = next(
            f"{named(trial)} against {speaker}"
            for cell, trial, speaker in cells_with_places()
            if cell == unclear
        )
        raise SidlabError(
            f"{path}: the score {unclear} of {one_line(where)} may have a decimal mark or a thousands "
            "separator, and the other scores do not settle which. Save them with decimal points alone."
        )
    scores = {trial: np.array([number(cell) for cell in row.split("\0")]) for trial, row in rows.items()}
    for trial, row_scores in scores.items():
        if len(bad := np.flatnonzero(~np.isfinite(row_scores))):
            problems["scores that are not finite numbers"].append(
                f"{named(trial)} against {trials.speakers[bad[0]]}"
            )

    passes = list(_noise_schedules(list(rows), len(trials.utterances)))
    for wanted in passes:
        if missing := [named(trial) for trial in wanted if trial not in rows]:
            problems["missing rows"] += missing
    refuse_mismatch(path, _MATRIX, problems)
    if not passes:
        raise SidlabError(f"{path} has no scores: give it a row for each test utterance.")
    return [
        (wanted[0][0], tuple(noise for _, _, noise in wanted), np.array([scores[trial] for trial in wanted]))
        for wanted in passes
    ]


def _noise_schedules(found: Sequence[Trial], tests: int) -> Iterator[list[Trial]]:
    """The trials of each matrix: one for a condition whose noises rotate, or one for each noise of a grid."""
    noises: dict[Condition, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for condition, test, noise in found:
        noises[condition][test].append(noise)
    for condition, by_test in noises.items():
        if any(len(each) > 1 for each in by_test.values()):
            for noise in sorted({noise for each in by_test.values() for noise in each}):
                yield [(condition, test, noise) for test in range(tests)]
        else:
            yield [(condition, test, by_test.get(test, [""])[0]) for test in range(tests)]

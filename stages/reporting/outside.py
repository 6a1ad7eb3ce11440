"""Read another toolkit's score matrix, as a spreadsheet or pandas saves it."""

import csv
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.results import CLEAN, Outcome, Trials
from sidlab.stages.reporting.cells import Snr, condition
from sidlab.stages.reporting.escaping import to_csv_cell
from sidlab.stages.types import Float32

_LABELS = ("utterance", "noise", "snr")
_NAMED_AT_MOST = 10

Rows = dict[int, dict[str, Float32]]  # by test, then by noise


def read_outcomes(path: Path, trials: Trials) -> list[Outcome]:
    problems: dict[str, list[str]] = defaultdict(list)
    found = _read_rows(path, trials, problems)
    passes = [(snr, noises) for snr, rows in found.items() for noises in _passes(rows, snr, trials, problems)]
    _refuse(path, problems)
    if not passes:
        raise SidlabError(f"{path} has no scores: give it a row for each test utterance.")
    return [
        Outcome(
            path.stem,
            0,
            snr,
            noises,
            partial(np.array, [found[snr][test][noise] for test, noise in enumerate(noises)]),
            np.zeros(len(noises), bool),
        )
        for snr, noises in passes
    ]


def _refuse(path: Path, problems: dict[str, list[str]]) -> None:
    lines = []
    for problem, names in problems.items():
        more = f" and {len(names) - _NAMED_AT_MOST} more" if len(names) > _NAMED_AT_MOST else ""
        lines.append(f"\n  {problem}: {', '.join(names[:_NAMED_AT_MOST])}{more}")
    if lines:
        raise SidlabError(
            f"{path} does not match the trials. It needs an `utterance` column, a column for each enrolled "
            f"speaker, and a row of finite scores for each test in each condition.{''.join(lines)}"
        )


def _lines(path: Path) -> Iterator[list[str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header = file.readline()
            for line in csv.reader(chain([header], file), delimiter=max(",;\t", key=header.count)):
                if any(line):
                    yield line
    except (OSError, UnicodeError, csv.Error) as error:
        raise SidlabError(f"Cannot read {path} ({error}): name a CSV file saved as UTF-8.") from error


def _places(names: Sequence[str]) -> dict[str, int]:
    """Each name's index, also as we escape it and, if unambiguous, as spreadsheets shorten 007 to 7."""
    numbers = defaultdict(list)
    for index, name in enumerate(names):
        if name.isdecimal():
            numbers[name.lstrip("0") or "0"].append(index)
    stripped = {number: indices[0] for number, indices in numbers.items() if len(indices) == 1}
    escaped = {to_csv_cell(name): index for index, name in enumerate(names)}
    return stripped | escaped | {name: index for index, name in enumerate(names)}


def _columns(
    header: Sequence[str], trials: Trials, problems: dict[str, list[str]]
) -> tuple[dict[str, int], list[int]]:
    """Where the labels are, and where each enrolled speaker is."""
    places = _places(trials.speakers)
    labels: dict[str, int] = {}
    speakers: dict[int, int] = {}
    for column, cell in reversed(list(enumerate(header))):  # a speaker called "noise" is the last such column
        name = cell.strip()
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


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _read_rows(path: Path, trials: Trials, problems: dict[str, list[str]]) -> dict[Snr, Rows]:
    lines = _lines(path)
    header = next(lines, [])
    labels, speakers = _columns(header, trials, problems)
    _refuse(path, problems)
    tests = _places(trials.utterances)
    found: dict[Snr, Rows] = defaultdict(lambda: defaultdict(dict))
    for line in lines:
        cells = line + [""] * (len(header) - len(line))
        utterance, noise, level = (cells[labels[name]].strip() if name in labels else "" for name in _LABELS)
        snr = None if level in ("", CLEAN) else _number(level)
        noise = noise or (CLEAN if snr is None else "unnamed")
        scores = np.array([_number(cells[column]) for column in speakers])
        if utterance not in tests:
            problems["utterances that are not tests"].append(utterance)
        elif (snr is None) != (noise == CLEAN) or not math.isfinite(snr or 0):
            problems["rows whose snr does not suit their noise (a number, or empty if clean)"].append(
                utterance
            )
        elif noise in found[snr][tests[utterance]]:
            problems["repeated rows"].append(_trial(utterance, noise, snr))
        else:
            if any(cells[len(header) :]):
                problems["rows longer than the header"].append(_trial(utterance, noise, snr))
            if len(bad := np.flatnonzero(~np.isfinite(scores))):
                problems["scores that are not finite numbers"].append(
                    f"{_trial(utterance, noise, snr)} against {trials.speakers[bad[0]]}"
                )
            # Only the order counts, and ranks survive float32 where tiny likelihoods would tie.
            found[snr][tests[utterance]][noise] = np.unique(scores, return_inverse=True)[1].astype(np.float32)
    return found


def _trial(utterance: str, noise: str, snr: Snr) -> str:
    return f"{utterance} ({' '.join(dict.fromkeys(filter(None, [noise, condition(snr)])))})"


def _passes(rows: Rows, snr: Snr, trials: Trials, problems: dict[str, list[str]]) -> list[tuple[str, ...]]:
    """The noise of each test in each pass: one pass if the noises rotate, or one for each in a grid."""
    tests = range(len(trials.utterances))
    if any(len(noises) > 1 for noises in rows.values()):
        passes = [(noise,) * len(tests) for noise in sorted(set(chain.from_iterable(rows.values())))]
    else:
        passes = [tuple(next(iter(rows[test]), "") for test in tests)]
    for noises in passes:
        for test, noise in enumerate(noises):
            if noise not in rows[test]:
                problems["missing rows"].append(_trial(trials.utterances[test], noise, snr))
    return passes

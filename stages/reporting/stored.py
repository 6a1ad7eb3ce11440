"""The result tables that later releases must still open: accuracy.csv and speakers.csv."""

import csv
import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import yaml

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting.cells import Snr
from sidlab.stages.reporting.table import Table

FORMAT = 1  # the `format` key of provenance.json
ACCURACY_COLUMNS = (
    "system",
    "seed",
    "noise",
    "snr",
    "trials",
    "errors",
    "accuracy",
    "low",
    "high",
    "fallback",
)
_SPEAKERS_COLUMNS = ("system", "seed", "snr", "utterances", "tests", "noises", "count")

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class StoredRun:
    counts: Counts
    tests: str  # a fingerprint of the enrolled speakers, the test utterances and who spoke them
    noises: str  # a fingerprint of which noises each test was heard in


def snr_cell(snr: Snr) -> str:
    return "" if snr is None else f"{snr:g}"


def parse_snr(cell: str) -> Snr:
    return float(cell) if cell else None


def accuracy_order(row: Mapping[str, str]) -> tuple[str, int, str, float]:
    return row["system"], int(row["seed"]), row["noise"], float(row["snr"] or -math.inf)


def sorted_runs(runs: Iterable[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: (*run[:2], -math.inf if run[2] is None else run[2]))


def stored_tables(tally: Tally) -> dict[str, bytes]:
    return {"accuracy.csv": _accuracy_table(tally).csv(), "speakers.csv": _speakers_table(tally).csv()}


def _accuracy_table(tally: Tally) -> Table:
    rows = []
    for (system, seed, snr), passes in tally.runs.items():
        for noise in {noise for each in passes for noise in each.heard}:
            counts = tally.counts(system, [snr], seed, noise)
            if counts.utterances:  # a rotating noise may have met only strangers
                fell_back = [each.outcome.fallback & each.heard.get(noise, False) for each in passes]
                totals = (str(counts.trials.sum()), str(counts.errors.sum()))
                shares = (f"{value:.2f}" for value in (counts.accuracy, *interval(counts)))
                fallback = str(np.sum(tally.enrolled & fell_back))
                rows.append((system, str(seed), noise, snr_cell(snr), *totals, *shares, fallback))
    rows.sort(key=lambda row: accuracy_order(dict(zip(ACCURACY_COLUMNS, row, strict=True))))
    return Table(ACCURACY_COLUMNS, rows)


def _speakers_table(tally: Tally) -> Table:
    """A column for each speaker, so that a change to one system changes few lines."""
    trials = tally.trials
    order = sorted(range(len(trials.utterances)), key=trials.utterances.__getitem__)
    tests = _fingerprint(
        [sorted(trials.speakers), [(trials.utterances[i], trials.spoken_by[i]) for i in order]]
    )
    rows = []
    for run in sorted_runs(tally.runs):
        system, seed, snr = run
        counts = tally.counts(system, [snr], seed)
        heard = [
            sorted(noises) for noises in zip(*(each.outcome.noises for each in tally.runs[run]), strict=True)
        ]
        noises = _fingerprint([heard[i] for i in order])
        for name, values in ("trials", counts.trials), ("errors", counts.errors):
            labels = (system, str(seed), snr_cell(snr), str(counts.utterances), tests, noises, name)
            rows.append((*labels, *map(str, values.tolist())))
    return Table((*_SPEAKERS_COLUMNS, *tally.talkers), rows)


def _fingerprint(value: object) -> str:
    return "x" + hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]  # x: never read as a number


def read(files: Mapping[str, bytes], file: str, folder: str, parse: Callable[[bytes], Parsed]) -> Parsed:
    """Parse one file of a result folder, or say what is wrong with it."""
    if file not in files:
        raise SidlabError(f"{folder} has no {file}: name a folder that `sidlab run` wrote.")
    try:
        return parse(files[file])
    except (ValueError, LookupError, TypeError, csv.Error, yaml.YAMLError) as error:
        raise SidlabError(f"{file} of {folder} is damaged ({error}): restore it or run it again.") from error


def read_runs(files: Mapping[str, bytes], folder: str) -> dict[Run, StoredRun]:
    if "provenance.json" in files:
        version = read(files, "provenance.json", folder, lambda content: int(json.loads(content)["format"]))
        if version > FORMAT:
            raise SidlabError(
                f"provenance.json of {folder} says result format {version}, and this release reads "
                f"formats up to {FORMAT}: upgrade sidlab."
            )
    return read(files, "speakers.csv", folder, _parse_runs)


def _parse_runs(content: bytes) -> dict[Run, StoredRun]:
    table, first = Table.from_csv(content), len(_SPEAKERS_COLUMNS)
    if tuple(table.header[:first]) != _SPEAKERS_COLUMNS or not table.rows:
        raise ValueError("its header or rows are missing")
    if any(len(row) != len(table.header) for row in table.rows):
        raise ValueError("its rows differ in length")
    lines = {tuple(row[:first]): np.array(row[first:], int) for row in table.rows}
    runs = {}
    for *labels, _ in lines:
        system, seed, snr, utterances, tests, noises = labels
        trials, errors = lines[*labels, "trials"], lines[*labels, "errors"]
        if not trials.any() or (errors < 0).any() or (errors > trials).any():
            raise ValueError(f"the counts of {system} are impossible")
        counts = Counts(trials, errors, int(utterances))
        runs[system, int(seed), parse_snr(snr)] = StoredRun(counts, tests, noises)
    return runs

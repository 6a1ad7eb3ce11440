"""The result tables that later releases must still open: accuracy.csv, speakers.csv and split.csv."""

import csv
import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import yaml

from sidlab.stages.corpora.manifest import Split
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.results import NO_CHANNEL
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting.table import Table

FORMAT = 2  # the `format` key of provenance.json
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
    "channel",
)
_SPEAKERS_COLUMNS = ("system", "seed", "channel", "snr", "utterances", "tests", "noises", "count")

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class StoredRun:
    speakers: tuple[str, ...]  # in the order of the counts
    counts: Counts
    tests: str  # a fingerprint of the enrolled speakers, the test utterances and who spoke them
    noises: str  # a fingerprint of which noises each test was mixed with


def snr_cell(snr: float | None) -> str:
    return "" if snr is None else f"{snr:g}"


def records(content: bytes) -> list[dict[str, str]]:
    """The rows of accuracy.csv or open_set.csv. Format 1 had no channels."""
    return [{"channel": NO_CHANNEL} | row for row in Table.from_csv(content).records()]


def condition_of(row: Mapping[str, str]) -> Condition:
    return Condition(row.get("channel", NO_CHANNEL), float(row["snr"]) if row["snr"] else None)


def accuracy_order(row: Mapping[str, str]) -> tuple[str, int, str, str, float]:
    return row["system"], int(row["seed"]), row["channel"], row["noise"], float(row["snr"] or -math.inf)


def sorted_runs(runs: Iterable[Run]) -> list[Run]:
    def order(run: Run) -> tuple[str, int, str, float]:
        system, seed, (channel, snr) = run
        return system, seed, channel, -math.inf if snr is None else snr

    return sorted(runs, key=order)


def split_table(split: Split) -> Table:
    rows = [
        (one.id, one.speaker, role, one.sex or "", one.session or "")
        for role, utterances in split.roles.items()
        for one in utterances
    ]
    return Table(("utterance", "speaker", "role", "sex", "session"), rows)


def stored_tables(tally: Tally) -> dict[str, bytes]:
    return {"accuracy.csv": _accuracy_table(tally).csv(), "speakers.csv": _speakers_table(tally).csv()}


def _accuracy_table(tally: Tally) -> Table:
    rows = []
    for (system, seed, condition), decisions in tally.runs.items():
        for noise in {noise for each in decisions for noise in each.in_noise}:
            counts = tally.counts(system, [condition], seed, noise)
            if counts.utterances:  # a rotating noise may have met only strangers
                fell_back = [each.outcome.fallback & each.in_noise.get(noise, False) for each in decisions]
                totals = (str(counts.trials.sum()), str(counts.errors.sum()))
                shares = (f"{value:.2f}" for value in (counts.accuracy, *interval(counts)))
                fallback = str(np.sum(tally.enrolled & fell_back))
                labels = (system, str(seed), noise, snr_cell(condition.snr))
                rows.append((*labels, *totals, *shares, fallback, condition.channel))
    rows.sort(key=lambda row: accuracy_order(dict(zip(ACCURACY_COLUMNS, row, strict=True))))
    return Table(ACCURACY_COLUMNS, rows)


def _speakers_table(tally: Tally) -> Table:
    """A column for each speaker, so that a change to one system changes few lines."""
    trials = tally.trials
    order = sorted(range(len(trials.utterances)), key=trials.utterances.__getitem__)
    tests = fingerprint_cell(
        [sorted(trials.speakers), [(trials.utterances[i], trials.spoken_by[i]) for i in order]]
    )
    rows = []
    for run in sorted_runs(tally.runs):
        system, seed, condition = run
        counts = tally.counts(system, [condition], seed)
        mixed = [
            sorted(noises) for noises in zip(*(each.outcome.noises for each in tally.runs[run]), strict=True)
        ]
        noises = fingerprint_cell([mixed[i] for i in order])
        for name, values in ("trials", counts.trials), ("errors", counts.errors):
            labels = (system, str(seed), condition.channel, snr_cell(condition.snr), str(counts.utterances))
            rows.append((*labels, tests, noises, name, *map(str, values.tolist())))
    return Table((*_SPEAKERS_COLUMNS, *tally.test_speakers), rows)


def fingerprint_cell(value: object) -> str:
    return "x" + hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]  # x: never read as a number


def read(files: Mapping[str, bytes], file: str, folder: str, parse: Callable[[bytes], Parsed]) -> Parsed:
    """Parse one file of a result folder, or say what is wrong with it."""
    if file not in files:
        raise SidlabError(f"{folder} has no {file}: name a folder that `sidlab run` wrote.")
    try:
        return parse(files[file])
    except (ValueError, LookupError, TypeError, csv.Error, yaml.YAMLError) as error:
        raise SidlabError(f"{file} of {folder} is damaged ({error}): restore it or run it again.") from error


def require_known_format(files: Mapping[str, bytes], folder: str) -> None:
    if "provenance.json" in files:
        version = read(files, "provenance.json", folder, lambda content: int(json.loads(content)["format"]))
        if version > FORMAT:
            raise SidlabError(
                f"provenance.json of {folder} says result format {version}, and this release reads "
                f"formats up to {FORMAT}: upgrade sidlab."
            )


def read_runs(files: Mapping[str, bytes], folder: str) -> dict[Run, StoredRun]:
    require_known_format(files, folder)
    return read(files, "speakers.csv", folder, _parse_runs)


def _parse_runs(content: bytes) -> dict[Run, StoredRun]:
    header, *rows = Table.from_csv(content).lines()
    if header[2:3] != ["channel"]:  # format 1
        header.insert(2, "channel")
        rows = [[*row[:2], NO_CHANNEL, *row[2:]] for row in rows]
    first = len(_SPEAKERS_COLUMNS)
    if tuple(header[:first]) != _SPEAKERS_COLUMNS or not rows:
        raise ValueError("its header or rows are missing")
    if any(len(row) != len(header) for row in rows):
        raise ValueError("its rows differ in length")
    lines = {tuple(row[:first]): np.array(row[first:], int) for row in rows}
    runs = {}
    for *labels, _ in lines:
        row = dict(zip(_SPEAKERS_COLUMNS, labels, strict=False))
        trials, errors = lines[*labels, "trials"], lines[*labels, "errors"]
        if not trials.any() or (errors < 0).any() or (errors > trials).any():
            raise ValueError(f"the counts of {row['system']} are impossible")
        runs[row["system"], int(row["seed"]), condition_of(row)] = StoredRun(
            tuple(header[first:]), Counts(trials, errors, int(row["utterances"])), row["tests"], row["noises"]
        )
    return runs

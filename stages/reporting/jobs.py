"""A sweep's finished jobs, gathered into one row for each setting and system."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.statistics import Counts, average
from sidlab.stages.reporting.stored import StoredRun, read_runs

FOLD = "protocol.fold"
# Results carry the first three themselves, and folds are pooled, so such jobs join in one row.
WITHIN_A_ROW = ("seed", "noise.snr", "channel", FOLD)

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")

Setting = tuple[str, ...]  # a value for each key, and then the system


@dataclass(frozen=True)
class Job:
    swept: Mapping[str, str]  # each key's value, as typed
    files: Mapping[str, bytes]  # accuracy.csv and speakers.csv, or verification.csv
    synthetic: tuple[str, ...] = ()  # of "speech", "noise" and "channel"
    systems: tuple[str, ...] = ()  # in the order that tables show them

    def __str__(self) -> str:
        return " ".join(["the job", *(f"{key}={value}" for key, value in self.swept.items())])


class Pooled:
    """One system's runs under one setting."""

    def __init__(self) -> None:
        self.runs: dict[int, dict[Condition, dict[str, StoredRun]]] = defaultdict(lambda: defaultdict(dict))

    @property
    def trials(self) -> frozenset[str]:
        """Equal where the same tests were scored against the same speakers."""
        return frozenset(run.tests for folds in self._folds() for run in folds.values())

    @property
    def conditions(self) -> set[Condition]:
        return {condition for by_condition in self.runs.values() for condition in by_condition}

    def by_seed(self, conditions: Sequence[Condition]) -> dict[int, Counts]:
        """Only seeds with every fold in all these conditions, since a failed job must not tilt a mean."""
        folds = {fold for each in self._folds() for fold in each}
        speakers = sorted({name for each in self._folds() for run in each.values() for name in run.speakers})
        return {
            seed: average([_joined(list(runs[condition].values()), speakers) for condition in conditions])
            for seed, runs in sorted(self.runs.items())
            if all(runs.get(condition, {}).keys() == folds for condition in conditions)
        }

    def _folds(self) -> list[dict[str, StoredRun]]:
        return [folds for by_condition in self.runs.values() for folds in by_condition.values()]


def is_number(value: str) -> bool:
    return bool(_NUMBER.fullmatch(value))


def value_order(value: str) -> tuple[bool, float, str]:
    return (False, float(value), value) if is_number(value) else (True, 0, value)


def gather(jobs: Sequence[Job], swept: Sequence[str]) -> tuple[list[str], dict[Setting, Pooled]]:
    """The keys that tell rows apart, and the rows."""
    runs = [(job, read_runs(job.files, str(job))) for job in jobs]
    keys = [key for key in swept if key not in WITHIN_A_ROW]
    channels = {job.swept.get("channel"): frozenset(run[2].channel for run in found) for job, found in runs}
    folds = {job.swept.get(FOLD) for job in jobs}
    if len(set(channels.values())) < len(channels):  # two channels of one name
        keys.append("channel")
    if FOLD in swept and "null" in folds:  # the test itself is no fold
        keys.append(FOLD)
    rows: dict[Setting, Pooled] = defaultdict(Pooled)
    for job, found in runs:
        order = {system: place for place, system in enumerate(job.systems)}
        for (system, seed, condition), run in sorted(
            found.items(), key=lambda each: order.get(each[0][0], len(order))
        ):
            row = rows[*(job.swept.get(key, "") for key in keys), system]
            row.runs[seed][condition][job.swept.get(FOLD, "")] = run
    return keys, dict(rows)


def _joined(folds: Sequence[StoredRun], speakers: Sequence[str]) -> Counts:
    """Each fold tests other utterances, and a speaker with few of them may be missing from some."""
    places = {speaker: place for place, speaker in enumerate(speakers)}
    trials, errors = np.zeros((2, len(speakers)), int)
    distinct = {fold.tests: fold.counts.utterances for fold in folds}
    for fold in folds:
        own = [places[speaker] for speaker in fold.speakers]
        trials[own] += fold.counts.trials
        errors[own] += fold.counts.errors
    return Counts(trials, errors, sum(distinct.values()))

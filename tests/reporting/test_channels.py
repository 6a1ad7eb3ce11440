"""Conditions with a channel, in every stored table and in `compare`."""

import json
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.statistics import Counts, average, interval, paired_p
from sidlab.stages.reporting.compare import compare
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import read_runs
from sidlab.stages.reporting.table import Table

CHANNELS = ("none", "microphone", "room", "telephone", "room+telephone")
SIX = [*((channel, "") for channel in CHANNELS[:4]), ("none", "10"), ("room+telephone", "10")]


def squeezed(text):
    return re.sub(" +", " ", text)


@pytest.mark.parametrize("grid", [False, True])
def test_the_six_conditions_count_equally_in_their_mean(make_results, grid):
    results = make_results(("A", "B"), (None, 10.0), channels=CHANNELS, grid=grid)
    files = Report("Title", "channels", figures=False)(results)
    trials, errors = Counter(), Counter()
    for row in Table.from_csv(files["accuracy.csv"]).records():
        trials[row["system"], row["channel"], row["snr"]] += int(row["trials"])
        errors[row["system"], row["channel"], row["snr"]] += int(row["errors"])
    a, b = (np.mean([100 * errors[name, *each] / trials[name, *each] for each in SIX]) for name in "AB")
    metrics = json.loads(files["metrics.json"])
    assert metrics["B/mean"] == pytest.approx(100 - b, abs=0.0051)
    assert metrics["B/mean/error_reduction"] == pytest.approx(100 * (a - b) / a, abs=0.0051)
    assert {"A/clean", "A/10dB", "A/room", "A/room+telephone/10dB"} < metrics.keys()
    report = squeezed(files["report.md"].decode())
    assert "| system | clean | microphone | room | telephone | noise | all | mean | ERR |" in report
    assert "| room, 10 dB |" in report  # outside the six, but not lost
    assert ("B", 0, Condition("room", 10)) in read_runs(files, "folder")


def test_a_mean_of_conditions_gains_no_certainty_from_its_weights():
    a, b = (Counts(np.full(8, 5), np.array(errors), 40) for errors in ([0, 1, 2, 3] * 2, [0, 0, 1, 1] * 2))
    tripled = Counts(3 * a.trials, 3 * a.errors, 40)
    assert interval(average([a, tripled])) == pytest.approx(interval(a))
    assert paired_p(average([a, tripled]), b) == paired_p(a, b) == 2 / 2**6


@pytest.mark.parametrize("swap", [False, True])
def test_a_channel_is_compared_with_none_at_each_snr(make_files, swap):
    sides = [make_files(), make_files(channels=("telephone",))][:: -1 if swap else 1]
    rows = [
        line.split(" | ")
        for line in squeezed(compare(*sides, "ab")).splitlines()
        if line.startswith("| FULL")
    ]
    assert rows[0][1] == ("telephone in A; clean in B" if swap else "clean in A; telephone in B")
    assert len(rows) == 4
    assert all((float(row[4]) > 0) == swap for row in rows)
    assert rows[-1][-1] == "yes |"


def test_format_1_equals_format_2_without_a_channel(make_results):
    new = Report("Title", "open_set", figures=False)(make_results(strangers=("x",)))
    old = {}
    for name in "speakers.csv", "open_set.csv":
        header, *rows = lines = Table.from_csv(new[name]).lines()
        column = header.index("channel")
        for line in lines:
            del line[column]
        old[name] = Table(header, rows).csv()
    assert compare(old, new, "ab").count("No change.") == 2


def test_a_threshold_for_each_test(make_results):
    results = make_results(("A",), (None,), strangers=("x", "y"))
    threshold = np.where(np.arange(132) < 126, -100, np.inf)  # y is turned away
    results = replace(results, outcomes=(replace(results.outcomes[0], threshold=threshold),))
    metrics = json.loads(Report("Title", "open_set", figures=False)(results)["metrics.json"])
    assert metrics["A/clean/false_accepts"] == 50
    assert metrics["A/clean/identified"] == pytest.approx(metrics["A/clean"], abs=0.01)

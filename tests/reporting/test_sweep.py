import re
from itertools import product

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting import sweep
from sidlab.stages.reporting.jobs import Job
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import ACCURACY_COLUMNS
from sidlab.stages.reporting.table import Table
from sidlab.stages.reporting.tuning import Tuning

pytestmark = pytest.mark.usefixtures("unsaved_figures")


def summarise(jobs, tuning=None, layout="noise"):
    return sweep.summarise([Job(*job) for job in jobs], Report("Title", layout), tuning)


@pytest.mark.parametrize(
    ("swept", "added"),
    [
        ({}, []),
        ({"noise.snr": ["5", "10"]}, ["noise.snr"]),
        ({"ubm.mixtures": ["160", "32"], "noise.snr": ["5", "10"]}, ["ubm.mixtures", "noise.snr"]),
        (
            {"noise": ["synthetic", "recorded"], "a": ["=x", "[1,2]"], "seed": ["0", "1"]},
            ["swept_noise", "a"],
        ),
    ],
)
def test_every_row_of_every_job_is_merged_in_any_order(make_files, swept, added):
    settings = [dict(zip(swept, values, strict=True)) for values in product(*swept.values())]
    jobs = [
        (
            values,
            make_files(snrs=(None, float(values.get("noise.snr", 5))), seeds=(int(values.get("seed", 0)),)),
        )
        for values in settings
    ]
    files = summarise(jobs)
    merged = Table.from_csv(files["accuracy.csv"])
    assert merged.header == [*added, *ACCURACY_COLUMNS]
    assert len(set(map(tuple, merged.rows))) == 8 * len(jobs)
    assert "figures/sweep.png" in files
    assert files == summarise(jobs[::-1])


def test_numbers_sort_as_numbers_and_a_failed_job_leaves_a_gap(make_files):
    done = [("160", 5), ("32", 5), ("32", 10)]
    files = summarise([({"m": m, "noise.snr": str(snr)}, make_files(snrs=(snr,))) for m, snr in done])
    assert Table.from_csv(files["accuracy.csv"]).rows[0][:2] == ["32", "5"]
    last = [line for line in files["report.md"].decode().splitlines() if line.startswith("| 160")][-1]
    assert last.count(" – ") == 2


def test_seeds_give_mean_and_spread(make_files):
    files = summarise(
        [({"seed": str(seed)}, make_files(systems=("A",), snrs=(None,), seeds=(seed,))) for seed in range(3)]
    )
    values = [100 - int(row["errors"]) / 1.2 for row in Table.from_csv(files["accuracy.csv"]).records()]
    assert f"{np.mean(values):.1f} ± {np.std(values, ddof=1):.1f}" in files["report.md"].decode()


def test_synthetic_speech_is_declared(make_files):
    report = summarise([({}, make_files(), ("speech",))])["report.md"]
    assert b"speech is synthetic in 1 of 1 jobs" in report
    assert b"noise is synthetic" not in report


def test_missing_results_are_named():
    with pytest.raises(SidlabError, match=r"a=1 has no speakers\.csv"):
        summarise([({"a": "1"}, {})])


def text_of(files):
    return re.sub(" +", " ", files["report.md"].decode())


def test_different_trials_are_declared(make_files):
    assert "different trials" not in text_of(summarise([({"a": a}, make_files()) for a in "12"]))
    assert "different trials" in text_of(summarise([({"a": a}, make_files(tests=int(a))) for a in "12"]))


def test_a_swept_channel_gives_columns(make_files):
    files = summarise(
        [({"channel": name}, make_files(channels=(name,), snrs=(None,))) for name in ("room", "none")]
    )
    assert "| system | clean | room |" in text_of(files)
    assert {row["channel"] for row in Table.from_csv(files["accuracy.csv"]).records()} == {"none", "room"}
    alike = summarise([({"channel": name}, make_files(channels=("room",))) for name in ("small", "large")])
    assert "| small | FULL |" in text_of(alike)


@pytest.mark.parametrize(
    ("values", "places"),
    [(["1", "2", "3", "5"], [1, 2, 3, 5]), (["0.5", "1", "4", "null"], np.log([0.5, 1, 4, 8 * 2**0.5]))],
)
def test_durations_are_drawn_to_scale(make_files, figures, values, places):
    jobs = [({"protocol.test_seconds": value}, make_files(systems=("A",), snrs=(None,))) for value in values]
    summarise(jobs[::-1])
    [[axes]] = (figure.axes for figure in figures)
    assert axes.get_xlabel().startswith("Test length (s)")
    assert axes.lines[0].get_xdata() == pytest.approx(places)
    assert axes.lines[0].get_linestyle() != "None"


def fold(number, errors, speakers="abcdef"):
    """One test a speaker."""
    header = f"system,seed,snr,utterances,tests,noises,count,{','.join(speakers)}"
    rows = [
        f"A,0,,{len(speakers)},x{number},x,{name},{','.join(counts)}"
        for name, counts in (("trials", "1" * len(speakers)), ("errors", errors))
    ]
    return {"speakers.csv": "\n".join([header, *rows]).encode(), "accuracy.csv": b"system"}


def test_tuning_pools_folds_by_speaker_and_passes_over_a_setting_that_lacks_one():
    jobs = [
        ({"r": "16", "protocol.fold": "1"}, fold(1, "111000")),
        ({"r": "16", "protocol.fold": "2"}, fold(2, "0111", "cdef")),
        ({"r": "2", "protocol.fold": "1"}, fold(1, "000000")),
        ({"r": "2", "protocol.fold": "2"}, fold(2, "1000", "cdef")),
        ({"r": "1", "protocol.fold": "1"}, fold(1, "000000")),
    ]
    typed = {("r", value): f"+r={value}" for value in ("1", "2", "16")}
    text = text_of(summarise(jobs, Tuning({"r": "16"}, ["systems=[A]"], typed, ["1", "2"])))
    assert "| A | r=2 | 90.0 | 40.0 | +50.0 | 0.062 |" in text  # five speakers differ: 2 of 2⁵ swaps
    assert " sidlab run 'systems=[A]' +r=2\n" in text

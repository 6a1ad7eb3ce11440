from itertools import product

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting import sweep
from sidlab.stages.reporting.jobs import Job
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import ACCURACY_COLUMNS
from sidlab.stages.reporting.table import Table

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

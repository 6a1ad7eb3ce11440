"""Hydra multirun over the shared store."""

import csv
import os
import shlex
import signal
import time
from pathlib import Path

import psutil
import pytest
import yaml

from sidlab.pipeline.runs.single import headline


def merged(folder):
    with Path(folder, "accuracy.csv").open() as file:
        return list(csv.DictReader(file))


def test_jobs_share_their_work_and_end_in_one_table(sidlab, small):
    computed = sidlab(
        "run", "-m", *small[:2], "system=FULL", "ubm.mixtures=2,4", "noise.snr=5,10", "output=s=1, é"
    ).computed
    assert computed == {
        "corpus": 2,
        "features": 2,
        "ubm": 2,
        "map": 4,
        "corruption": 1,
        "scoring": 6,
        "report": 4,
    }
    assert {(row["ubm.mixtures"], row["snr"]) for row in merged("s=1, é")} == {
        (m, s) for m in "24" for s in ("", "5", "10")
    }
    assert Path("s=1, é/figures/sweep.png").exists()
    assert not Path("s=1, é/0/figures").exists()
    assert list(sidlab("run", *small).computed) == ["report"]
    assert "overwrites nothing" in sidlab("run", "-m", *small, "seed=0,1", "output=s=1, é", status=1).err


def test_a_failed_job_is_named_and_the_others_finish(sidlab, small):
    error = sidlab("run", "-m", *small, "map.relevance=0,8", "seed=0,1", "output=out", status=1).err
    assert error.index("Job 0 (map.relevance=0 seed=0) failed: map.relevance cannot be 0") < error.index(
        "computed"
    )
    assert "2 of 4 jobs failed" in error
    assert {(row["map.relevance"], row["seed"]) for row in merged("out")} == {("8", "0"), ("8", "1")}
    assert "±" in Path("out/report.md").read_text()


def test_a_misspelt_sweep_leaves_nothing(sidlab):
    assert "Did you mean mixtures" in sidlab("run", "-m", "ubm.mixture=2,4", status=1).err
    assert "its own folder" in sidlab("run", "-m", "seed=0,1", "hydra.sweep.subdir=x", status=1).err
    assert not list(Path().glob("outputs/*"))


@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_a_launcher_gives_the_same_table(sidlab, shell, small, launcher, monkeypatch):
    shell("sidlab", "run", "-m", *small, "seed=0,1", f"hydra/launcher={launcher}", "output=launched")
    assert not sidlab("run", *small, "seed=1", "report.figures=false").computed
    monkeypatch.setenv("SIDLAB_CACHE", "other")
    sidlab("run", "-m", *small, "seed=0,1", "output=plain")
    assert merged("launched") == merged("plain")


def test_joblib_workers_share_out_the_cores(shell, small, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    Path("counting.py").write_text(
        "from pathlib import Path\n"
        "from sidlab.stages.features.mfcc import Mfcc\n"
        "from sidlab.stages.runtime.parallel import thread_count\n"
        "def front_end(samples, rate, **settings):\n"
        "    Path(f'threads-{thread_count()}').touch()\n"
        "    return Mfcc()(samples, rate)\n"
    )
    shell(
        "sidlab",
        "run",
        "-m",
        *small,
        "seed=0,1",
        "front_end._target_=counting.front_end",
        "hydra/launcher=joblib",
    )
    assert [path.name for path in Path().glob("threads-*")] == ["threads-1"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_sweep_leaves_no_workers(start, small, stop):
    sweep = start(
        "sidlab", "run", "-m", *small, "seed=range(40)", "hydra/launcher=joblib", "hydra.launcher.n_jobs=2"
    )
    assert any("computed" in line for line in sweep.stderr)
    workers = psutil.Process(sweep.pid).children(recursive=True)
    assert len(workers) >= 2
    (os.killpg if stop == signal.SIGINT else os.kill)(sweep.pid, stop)  # a terminal signals the whole group
    sweep.communicate(timeout=60)  # returns once no worker holds the pipes

    def alive(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    time.sleep(1)
    assert not any(map(alive, workers))


@pytest.mark.parametrize(("values", "jobs"), [("2,16", 4), ("2,4", 6)])
def test_tuning_runs_the_default_and_prints_a_command_that_runs(sidlab, small, values, jobs):
    swept = "protocol=development", "protocol.fold=1,2", f"map.relevance={values}"
    out = sidlab("run", "-m", *small, *swept, "report.figures=false", "output=out").out
    assert len(list(Path("out").glob("*/accuracy.csv"))) == jobs
    assert "16" in {row["map.relevance"] for row in merged("out")}
    assert "folds 1, 2 pooled" in out
    assert "different trials" not in out
    [command] = (shlex.split(line) for line in out.splitlines() if line.startswith("    sidlab run"))
    assert f" {command[-1]} " in out.partition("| best setting")[2]
    config = yaml.safe_load(sidlab(*command[1:], "--config").out)
    assert (config["protocol"]["fold"], config["ubm"]["mixtures"]) == (None, 4)
    assert headline(Path("out")).count("\n| ---") == 2


def test_the_tuned_command_gives_a_path_as_it_was_typed(sidlab, record):
    corpus = "corpus=folder", f"corpus.path={record('voices', 'ab')}", "system=FULL", "ubm.mixtures=4"
    swept = "protocol=development", "map.relevance=2,16", "noise.snr=[]", "report.figures=false"
    assert f"sidlab run {' '.join(corpus)} " in sidlab("run", "-m", *corpus, *swept).out


def test_null_among_swept_paths_is_no_path(sidlab, small, record):
    swept = f"protocol.background=null,{record('others', 'xyz', 2)}"
    sidlab("run", "-m", *small, swept, "corpus.seed=1", "noise.snr=[]", "output=out")
    assert {row["protocol.background"] for row in merged("out")} == {"null", "others"}

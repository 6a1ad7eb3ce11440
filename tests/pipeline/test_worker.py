"""A DVC stage's second process."""

import subprocess
import sys
import time
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
import yaml

from sidlab.pipeline.steps import runner
from sidlab.pipeline.steps.step import Step
from sidlab.pipeline.store.entries import Store
from sidlab.pipeline.workspace import stage
from sidlab.pipeline.workspace.params import planned
from sidlab.pipeline.workspace.worker import worker


@pytest.fixture
def two_experiments(sidlab, small, monkeypatch):
    params = {"experiments": ["multiband", "bandlimited"], "corpus": "demo", "noise": "synthetic"}
    Path("params.yaml").write_text(yaml.safe_dump(params | {"overrides": [*small, "report.figures=false"]}))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    sidlab("plan")
    sidlab("stage", "corpus")


def test_the_worker_stores_the_same_bytes_and_reports_them(two_experiments, sidlab, capfd):
    [name], store, deadline = planned("multiband")["ubm"]["entries"], Store(), time.monotonic() + 120
    said = ""
    with worker("ubm", "multiband"):
        while "ubm: computed" not in said and time.monotonic() < deadline:
            time.sleep(0.1)
            said += capfd.readouterr().err
    assert "ubm: computed" in said
    theirs = store.path(name).read_bytes()
    store.path(name).unlink()
    sidlab("stage", "ubm", "multiband")
    assert store.path(name).read_bytes() == theirs


def test_the_worker_ends_with_its_parent():
    hang = "import runpy, time, sidlab.pipeline.workspace.params as p; p.planned = lambda _: time.sleep(600)"
    code = f"{hang}; runpy.run_module('sidlab.pipeline.workspace.worker', run_name='__main__')"
    command = [sys.executable, "-c", code, "ubm", "any"]
    ended = subprocess.run(command, input=b"", capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (1, b"")


@pytest.mark.parametrize(("cores", "limit", "shared"), [(2, 7200, True), (2, 10, False), (1, 7200, False)])
def test_only_small_work_is_shared(two_experiments, sidlab, monkeypatch, cores, limit, shared):
    started = []
    monkeypatch.setattr(stage, "worker", lambda *given: started.append(given) or nullcontext())
    monkeypatch.setattr(stage, "_MOST_SHARED_SECONDS", limit)
    monkeypatch.setenv("OMP_NUM_THREADS", str(cores))
    assert sidlab("stage", "ubm").computed["ubm"]  # all by itself, since this worker does nothing
    assert started == [("ubm", "bandlimited", "multiband")] * shared


def test_the_first_report_stage_draws_the_others_but_writes_only_its_own(two_experiments, sidlab):
    sidlab("stage", "scoring")
    assert sidlab("stage", "report", "multiband").computed == {"report": 2}
    assert [path.name for path in Path("results/demo").iterdir()] == ["multiband"]
    assert not sidlab("stage", "report", "bandlimited").computed
    assert Path("results/demo/bandlimited/report.md").exists()


@dataclass(frozen=True, eq=False)
class Named(Step):
    stage = "map"
    name: str
    need: Step | None = None

    def compute(self, load):
        return {"value": load(self.need)["value"] + 1 if self.need else np.zeros(1)}


def test_a_step_that_needs_another_processs_work_holds_up_no_other(monkeypatch):
    store, claimed, free = Store(), Named("claimed"), Named("free")
    dependent, lock, done_by_then = Named("dependent", claimed), store.locked([claimed.key]), []

    def say(message):
        if "waiting" in message:
            done_by_then.append(store.holds(free.key))
            lock.__exit__(None, None, None)

    monkeypatch.setattr(runner, "say", say)
    lock.__enter__()
    runner.Runner(store, lambda: None).make([dependent, free])
    assert done_by_then == [True]
    assert store.read(dependent.key)["value"] == 1

"""Enrolment with its augmented copies, on one core and on two."""

import os
from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.tables import show
from benchmarks.timing import timed
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.step import Step
from sidlab.stages.system import System, leaves

_SPEAKERS = {"ROBUST": 24, "NEURAL": 4}  # a few seconds' work for each
_SUBSET = ("corpus=speechocean762", "protocol.background_utterances=1", "noise.snr=[]")


def report() -> None:
    header = ["system", "speakers", "1 core, s", "2 cores, s", "× faster"]
    show("Enrolment, 5 utterances a speaker", header, _rows())


def _rows() -> Iterator[list[object]]:
    for system, speakers in _SPEAKERS.items():
        plan = Plan.of([*_SUBSET, f"systems=[{system}]", f"protocol.speakers={speakers}"])
        one, two = (_seconds(plan, cores) for cores in (1, 2))
        yield [system, speakers, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}"]


def _seconds(plan: Plan, cores: int) -> float:
    step = _enrolment(plan)
    plan.runner.make(step.needs)
    with patch.dict(os.environ, OMP_NUM_THREADS=str(cores)):
        return timed(lambda: step.compute(plan.runner.load), seconds=0).seconds


def _enrolment(plan: Plan) -> Step:
    [leaf] = leaves(plan.experiment.only_system()[1])
    if isinstance(leaf, System):
        return plan.graph.models(leaf, 0).needs[0]
    return plan.graph.back_end(leaf, 0).enrolment.steps[0]

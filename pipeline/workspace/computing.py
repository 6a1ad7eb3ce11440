"""Computing what the plan stage listed for one stage of one experiment."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import yaml

from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.runs import folder
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.workspace.location import in_workspace
from sidlab.pipeline.workspace.planning import stage_keys
from sidlab.stages.errors import SidlabError


def computed(stage: str, expected: Mapping[str, Any]) -> Plan:
    """The experiment's plan, once the store holds this stage's entries."""
    with in_workspace():
        plan = Plan(Experiment.of(yaml.safe_load(expected["config"])))
        if stage_keys(plan)[stage] != expected[stage]:
            raise SidlabError("The code or the audio changed after the plan stage. Run dvc repro again.")
        # By the report every system has run, and trying each out first would load its kernels for nothing.
        (plan.runner if stage == "report" else plan).make(plan.stages()[stage])
    return plan


def export(
    stage: str, expected: Mapping[str, Any], names: Collection[str], output: Path, results: Path
) -> None:
    plan = computed(stage, expected)
    with in_workspace():
        for step in plan.stages()[stage]:
            if step.key in names:
                plan.runner.export(step, output / f"{step.key}.npz")
        if stage == "report":
            folder.write(plan, results)

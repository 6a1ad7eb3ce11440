"""One DVC stage of one experiment: have its entries in the store, and link them into its output."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from sidlab.pipeline.store.entries import Store
from sidlab.pipeline.workspace.params import ARTIFACTS, adopt_artifacts, planned, read_params
from sidlab.stages.errors import SidlabError

if TYPE_CHECKING:
    from sidlab.pipeline.runs.plan import Plan


def run_stage(stage: str, experiment: str) -> None:
    store, names = Store(), planned(experiment, stage)["entries"]
    adopt_artifacts(store)
    output = ARTIFACTS / experiment / stage
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    (output / "entries.txt").write_text("".join(f"{name}\n" for name in names))
    missing = {name for name in names if not store.export(name, output / f"{name}.npz")}
    if not missing and stage != "report":
        return  # without the second that it takes to import the stages

    from sidlab.pipeline.runs import folder

    corpus, overrides = read_params()
    plan = _replanned(overrides[experiment], experiment, stage)
    steps = [step for step in plan.stages()[stage] if step.key in missing]
    plan.make(steps)
    for step in steps:
        plan.runner.export(step, output / f"{step.key}.npz")
    if stage == "report":
        folder.write(plan, Path("results", corpus, experiment))


def _replanned(overrides: list[str], experiment: str, stage: str) -> "Plan":
    from sidlab.pipeline.runs.plan import Plan
    from sidlab.pipeline.workspace.planning import stage_keys

    plan = Plan.of(overrides)
    if stage_keys(plan)[stage] != planned(experiment, stage):
        raise SidlabError(
            "The config, the code or the audio changed after the plan stage. Run dvc repro again."
        )
    return plan

"""One DVC stage: have its entries in the store, and link them into its output."""

from pathlib import Path
from typing import Any

import yaml

from sidlab.pipeline.store.archive import remove_folder
from sidlab.pipeline.workspace import outdated
from sidlab.pipeline.workspace.location import in_workspace
from sidlab.pipeline.workspace.params import (
    ALL,
    ARTIFACTS,
    adopt_artifacts,
    planned,
    read_params,
    results_folder,
    workspace_store,
)
from sidlab.stages.errors import SidlabError


def run_stage(stage: str, only: str | None = None) -> None:
    """For one experiment, or for all in params.yaml."""
    corpus, experiments = read_params()
    plans = {name: planned(name) for name in ([only] if only else experiments)}
    store, output = workspace_store(), (ARTIFACTS / (only or ALL) / stage).absolute()
    adopt_artifacts(store)
    remove_folder(output)
    output.mkdir(parents=True)
    for experiment, plan in plans.items():
        results, names = results_folder(corpus, experiment), plan[stage]["entries"]
        if stage == "report":
            outdated.restore(results)
        (output / f"{experiment}.txt").write_text("".join(f"{name}\n" for name in names))
        unlinked = [name for name in names if not (output / f"{name}.npz").exists()]
        missing = {name for name in unlinked if not store.export(name, output / f"{name}.npz")}
        if missing or stage == "report":
            _compute(stage, plan, missing, output, results.absolute())


def _compute(stage: str, expected: dict[str, Any], missing: set[str], output: Path, results: Path) -> None:
    # Importing the stages takes a second, which a stage with nothing to compute is spared.
    from sidlab.pipeline.config.experiment import Experiment
    from sidlab.pipeline.runs import folder
    from sidlab.pipeline.runs.plan import Plan
    from sidlab.pipeline.workspace.planning import stage_keys

    with in_workspace():
        plan = Plan(Experiment.of(yaml.safe_load(expected["config"])))
        if stage_keys(plan)[stage] != expected[stage]:
            raise SidlabError("The code or the audio changed after the plan stage. Run dvc repro again.")
        steps = [step for step in plan.stages()[stage] if step.key in missing]
        # By the report every system has run, and trying each out first would load its kernels for nothing.
        (plan.runner if stage == "report" else plan).make(steps)
        for step in steps:
            plan.runner.export(step, output / f"{step.key}.npz")
        if stage == "report":
            folder.write(plan, results)

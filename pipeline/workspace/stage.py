"""One DVC stage: have its entries in the store, and link them into its output."""

from pathlib import Path

from sidlab.pipeline.store.archive import remove_folder
from sidlab.pipeline.workspace import outdated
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
    corpus, overrides = read_params()
    if only and only not in overrides:
        raise SidlabError(f"{only} is not among the experiments in params.yaml. Add it, and run dvc repro.")
    store, output = workspace_store(), (ARTIFACTS / (only or ALL) / stage).absolute()
    adopt_artifacts(store)
    remove_folder(output)
    output.mkdir(parents=True)
    for experiment in [only] if only else overrides:
        results = results_folder(corpus, experiment)
        if stage == "report":
            outdated.restore(results)
        expected = planned(experiment, stage)
        names = expected["entries"]
        (output / f"{experiment}.txt").write_text("".join(f"{name}\n" for name in names))
        unlinked = [name for name in names if not (output / f"{name}.npz").exists()]
        missing = {name for name in unlinked if not store.export(name, output / f"{name}.npz")}
        if missing or stage == "report":
            _compute(stage, overrides[experiment], expected, missing, output, results.absolute())


def _compute(
    stage: str, overrides: list[str], expected: object, missing: set[str], output: Path, results: Path
) -> None:
    # Importing the stages takes a second, which a stage with nothing to compute is spared.
    from sidlab.pipeline.runs import folder
    from sidlab.pipeline.workspace.planning import planning, stage_keys

    with planning(overrides) as plan:
        if stage_keys(plan)[stage] != expected:
            raise SidlabError(
                "The config, the code or the audio changed after the plan stage. Run dvc repro again."
            )
        steps = [step for step in plan.stages()[stage] if step.key in missing]
        plan.make(steps)
        for step in steps:
            plan.runner.export(step, output / f"{step.key}.npz")
        if stage == "report":
            folder.write(plan, results)

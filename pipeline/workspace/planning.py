"""DVC's first stage. DVC composes no Hydra config, so this does, and writes each later stage's keys."""

import json
from typing import Any

import yaml

from sidlab.pipeline.config.composition import compose
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.workspace import outdated
from sidlab.pipeline.workspace.location import in_workspace
from sidlab.pipeline.workspace.params import (
    ALL,
    ARTIFACTS,
    ENTRIES,
    PLAN,
    adopt_artifacts,
    read_params,
    results_folder,
    workspace_store,
)


def write_plan() -> None:
    corpus, experiments = read_params()
    entries, configs = {}, {}
    for experiment, overrides in experiments.items():
        config = resolve(compose(overrides), overrides)
        configs[experiment] = yaml.safe_dump(config, sort_keys=False)  # JSON would make every key text
        with in_workspace():
            entries[experiment] = stage_keys(Plan(Experiment.of(config)))
    keys = {name: {stage: {"key": each[stage]["key"]} for stage in STAGES} for name, each in entries.items()}
    for stage in [stage for stage in STAGES if stage != "report"]:
        together = fingerprint({name: each[stage]["key"] for name, each in entries.items()})
        keys.setdefault(ALL, {})[stage] = {"key": together[:16]}
    adopt_artifacts(workspace_store())
    ARTIFACTS.mkdir(exist_ok=True)
    details = {name: entries[name] | {"config": configs[name]} for name in experiments}
    for path, content in (ENTRIES, details), (PLAN, keys):
        path.write_text(json.dumps(content, indent=2) + "\n")
    outdated.protect([results_folder(corpus, experiment) for experiment in experiments])


def stage_keys(plan: Plan) -> dict[str, dict[str, Any]]:
    """For each stage its entries, and one key over them all, which is what DVC watches."""
    entries = {stage: sorted(step.key for step in steps) for stage, steps in plan.stages().items()}
    extra = {"report": plan.experiment.config}
    return {
        stage: {"key": fingerprint([names, extra.get(stage)])[:16], "entries": names}
        for stage, names in entries.items()
    }

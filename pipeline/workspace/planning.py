"""DVC's first stage. DVC composes no Hydra config, so this does, and writes each later stage's keys."""

import json
from typing import Any

from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.store.entries import Store
from sidlab.pipeline.workspace.params import ARTIFACTS, PLAN, adopt_artifacts, read_params


def write_plan() -> None:
    keys = {experiment: stage_keys(Plan.of(overrides)) for experiment, overrides in read_params()[1].items()}
    adopt_artifacts(Store())
    ARTIFACTS.mkdir(exist_ok=True)
    PLAN.write_text(json.dumps(keys, indent=2) + "\n")


def stage_keys(plan: Plan) -> dict[str, dict[str, Any]]:
    """For each stage its entries, and one key over them all, which is what DVC watches."""
    entries = {stage: sorted(step.key for step in steps) for stage, steps in plan.stages().items()}
    extra = {"report": plan.experiment.config}
    return {
        stage: {"key": fingerprint([names, extra.get(stage)])[:16], "entries": names}
        for stage, names in entries.items()
    }

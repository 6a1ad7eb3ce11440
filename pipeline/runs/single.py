"""`sidlab run`: one experiment, from overrides to a result folder."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from omegaconf import DictConfig

from sidlab.pipeline.config.composition import Overrides, compose, explained, listed
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.runs import folder
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.reporting.report import FIRST_SECTIONS


@dataclass(frozen=True)
class Result:
    folder: Path
    metrics: dict[str, float]  # as in metrics.json, under keys such as "FULL/20dB"


def run(overrides: Overrides = ()) -> Result:
    """Run an experiment with Hydra overrides, such as ["experiment=mce", "ubm.mixtures=32"]."""
    config = compose(listed(overrides))
    return run_config(config, listed(overrides), output_of(config))


def run_config(config: DictConfig, overrides: Sequence[str], output: Path | None) -> Result:
    return write_results(plan_of(config, overrides, output), output)


def plan_of(config: DictConfig, overrides: Sequence[str], output: Path | None) -> Plan:
    experiment = Experiment.of(resolve(config, overrides))
    if output:
        folder.require_writable(output)
    return Plan(experiment)


def write_results(plan: Plan, output: Path | None) -> Result:
    plan.make([plan.report])
    output = output or fresh_folder()
    folder.write(plan, output)
    return Result(output, json.loads((output / "metrics.json").read_bytes()))


def headline(results: Path) -> str:
    """What to print after a run or a sweep: the report down to the end of its first table of results."""
    report = (results / "report.md").read_text("utf-8") + "\n"
    # An introduction may have headings and tables of its own.
    start = min(place for title in FIRST_SECTIONS if (place := report.rfind(f"\n## {title}\n")) >= 0)
    return report[: report.index("|\n\n", start) + 2]


def output_of(config: DictConfig) -> Path | None:
    with explained():
        return None if config.output is None else Path(str(config.output)).expanduser()


def fresh_folder() -> Path:
    Path("outputs").mkdir(exist_ok=True)
    while True:
        path = Path("outputs", f"{datetime.now():%Y-%m-%d_%H-%M-%S_%f}")
        with suppress(FileExistsError):
            path.mkdir()
            return path

"""One job of a sweep."""

import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from omegaconf import DictConfig

from sidlab.pipeline.config.resolution import Tree
from sidlab.pipeline.runs.single import plan_of, write_results
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.jobs import Job
from sidlab.stages.reporting.report import Report
from sidlab.stages.runtime.progress import say

_MERGED_FROM = ("accuracy.csv", "speakers.csv", "verification.csv")


@dataclass(frozen=True)
class Finished:
    job: Job
    config: Tree
    report: Report


@dataclass(frozen=True)
class Attempt:
    swept: dict[str, str]
    typed: dict[str, str]  # the override for each swept key
    finished: Finished | None


def parsed(overrides: Iterable[str]) -> list[Override]:
    return OverridesParser.create().parse_overrides(list(overrides))


def run_job(
    name: str, swept: dict[str, str], config: DictConfig, overrides: Sequence[str], folder: Path
) -> Finished | None:
    """Never raises, since Hydra would then drop the other jobs."""
    try:
        # Drawing takes longer than a small job's scoring, so by default only the sweep draws.
        drawn = bool(config.report.figures)
        if "report.figures" not in (each.key_or_group for each in parsed(overrides)):
            config.report.figures = False
        plan = plan_of(config, overrides, folder)
        write_results(plan, folder)
        files = {file: (folder / file).read_bytes() for file in _MERGED_FROM if (folder / file).exists()}
        job = Job(swept, files, plan.report.synthetic, tuple(plan.experiment.systems))
        return Finished(job, plan.experiment.config, replace(plan.experiment.report, figures=drawn))
    except Exception as error:
        reason = str(error) if isinstance(error, SidlabError | OSError) else traceback.format_exc()
        say(f"Job {name} ({job_name(swept)}) failed: {reason}")
        return None


def job_name(swept: dict[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in swept.items())

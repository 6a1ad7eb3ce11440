"""`sidlab run -m`: Hydra launches the jobs, which meet in the store, and their tables are merged."""

import os
import shutil
import threading
import time
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import parent_process
from pathlib import Path

from hydra._internal.hydra import Hydra
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.types import RunMode
from omegaconf import DictConfig

from sidlab.pipeline.config.composition import PRIMARY, explained, for_hydra, quoted, search_path
from sidlab.pipeline.runs.single import fresh_folder, output_of, run_config
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.sweep import summarise
from sidlab.stages.runtime.progress import say

_CLAIM = "multirun.yaml"  # which Hydra writes
_MERGED_FROM = ("accuracy.csv", "speakers.csv", "report.md")


@dataclass(frozen=True)
class _Job:
    folder: Path
    swept: dict[str, str]
    failed: bool


def sweep(overrides: Sequence[str]) -> Path:
    overrides = [for_hydra(override, sweep=True) for override in overrides]
    if own := [each for each in overrides if each.lstrip("+").startswith("hydra.sweep.")]:
        raise SidlabError(
            f"Leave out {own[0]}: each job gets its own folder, under output=DIR if you give one."
        )
    with explained():
        hydra = Hydra.create_main_hydra2("sidlab", search_path())
        try:
            folder = _folder(output_of(hydra.compose_config(PRIMARY, overrides, RunMode.MULTIRUN)))
            jobs = _launch(hydra, overrides, folder)
        finally:
            GlobalHydra.instance().clear()
    finished = [
        (job.swept, {name: (job.folder / name).read_bytes() for name in _MERGED_FROM})
        for job in jobs
        if not job.failed
    ]
    for name, content in summarise(finished).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    if failed := [_name(job.swept) for job in jobs if job.failed]:
        raise SidlabError(
            f"{len(failed)} of {len(jobs)} jobs failed: {'; '.join(failed)}. "
            f"The others are merged in {folder / 'report.md'}."
        )
    return folder


def _launch(hydra: Hydra, overrides: list[str], folder: Path) -> list[_Job]:
    swept = [each.key_or_group for each in _parsed(overrides) if each.is_sweep_override()]
    task = partial(_run_job, swept, os.getpid())
    try:
        batches = hydra.multirun(
            PRIMARY, task, [*overrides, f"hydra.sweep.dir={quoted(str(folder.absolute()))}"]
        )
    finally:
        if {path.name for path in folder.iterdir()} <= {_CLAIM}:  # no job started
            shutil.rmtree(folder)
    return [returned.return_value for batch in batches for returned in batch]


def _parsed(overrides: Iterable[str]) -> list[Override]:
    return OverridesParser.create().parse_overrides(list(overrides))


def _folder(output: Path | None) -> Path:
    if output is None:
        return fresh_folder()
    try:
        output.mkdir(parents=True, exist_ok=True)
        if any(output.iterdir()):
            raise FileExistsError
        (output / _CLAIM).touch(exist_ok=False)  # claims it against a sweep started alongside
    except FileExistsError:
        raise SidlabError(
            f"{output} is in use, and a sweep overwrites nothing. Set output to a new folder."
        ) from None
    return output


def _run_job(swept: Sequence[str], launcher: int, config: DictConfig) -> _Job:
    """Never raises, since Hydra would then drop the other jobs."""
    if parent_process():
        _end_with_parent(launcher)
    settings = HydraConfig.get()
    chosen = _parsed(settings.overrides.task)
    values = {each.key_or_group: _text(each) for each in chosen if each.key_or_group in swept}
    folder = Path(settings.runtime.output_dir)
    try:
        run_config(config, settings.overrides.task, folder)
    except Exception as error:
        reason = str(error) if isinstance(error, SidlabError | OSError) else traceback.format_exc()
        say(f"Job {settings.job.num} ({_name(values)}) failed: {reason}")
        return _Job(folder, values, failed=True)
    return _Job(folder, values, failed=False)


def _text(override: Override) -> str:
    value = override.value()
    return value if isinstance(value, str) else override.get_value_element_as_str()


def _name(swept: dict[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in swept.items())


@cache
def _end_with_parent(parent: int) -> None:
    """A joblib worker would otherwise outlive a killed sweep."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

"""`sidlab run -m`: Hydra launches the jobs, which meet in the store, and their tables are merged."""

import os
import shutil
import threading
import time
from collections.abc import Sequence
from functools import cache, partial
from multiprocessing import parent_process
from pathlib import Path

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.hydra import Hydra
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.types import Override
from hydra.types import RunMode
from omegaconf import DictConfig

from sidlab.pipeline.config.composition import (
    PRIMARY,
    explained,
    for_hydra,
    quoted,
    search_path,
    with_experiment,
)
from sidlab.pipeline.runs.job import Attempt, job_name, parsed, run_job
from sidlab.pipeline.runs.single import fresh_folder, output_of
from sidlab.pipeline.runs.tuning import tuning_of
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting import verification_csv
from sidlab.stages.reporting.sweep import summarise

_CLAIM = "multirun.yaml"  # which Hydra writes


class _ComposingOnce(ConfigLoaderImpl):
    """Hydra composes each job's config to check it and again to run it, which costs more than a report."""

    def __init__(self, path: ConfigSearchPath) -> None:
        super().__init__(path)
        self._checked: dict[tuple[str, ...], DictConfig] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_checked": {}}  # or every launched job would be sent all the configs

    def load_sweep_config(self, master_config: DictConfig, sweep_overrides: list[str]) -> DictConfig:
        if (job := tuple(sweep_overrides)) in self._checked:
            return self._checked.pop(job)
        self._checked[job] = super().load_sweep_config(master_config, sweep_overrides)
        return self._checked[job]


def sweep(overrides: Sequence[str]) -> Path:
    typed = with_experiment(overrides)
    overrides = [for_hydra(override, sweep=True) for override in typed]
    if own := [each for each in overrides if each.lstrip("+").startswith("hydra.sweep.")]:
        raise SidlabError(
            f"Leave out {own[0]}: each job gets its own folder, under output=DIR if you give one."
        )
    with explained():
        hydra = Hydra("sidlab", _ComposingOnce(search_path()))
        GlobalHydra.instance().initialize(hydra)
        try:
            folder = _folder(output_of(hydra.compose_config(PRIMARY, overrides, RunMode.MULTIRUN)))
            attempts = _launch(hydra, overrides, folder)
        finally:
            GlobalHydra.instance().clear()
    tuning, added = tuning_of(typed, attempts, folder)
    attempts += added
    if finished := [each.finished for each in attempts if each.finished]:
        jobs, report = [each.job for each in finished], finished[0].report
        listed = any(verification_csv.FILE in job.files for job in jobs)
        files = verification_csv.merged(jobs, report.title) if listed else summarise(jobs, report, tuning)
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    else:
        raise SidlabError("No job of the sweep finished, so there is nothing to merge: see the jobs' errors.")
    if failed := [job_name(each.swept) for each in attempts if not each.finished]:
        raise SidlabError(
            f"{len(failed)} of {len(attempts)} jobs failed: {'; '.join(failed)}. "
            f"The others are merged in {folder / 'report.md'}."
        )
    return folder


def _launch(hydra: Hydra, overrides: list[str], folder: Path) -> list[Attempt]:
    swept = [each.key_or_group for each in parsed(overrides) if each.is_sweep_override()]
    task = partial(_launched, swept, os.getpid())
    try:
        batches = hydra.multirun(
            PRIMARY, task, [*overrides, f"hydra.sweep.dir={quoted(str(folder.absolute()))}"]
        )
    finally:
        if {path.name for path in folder.iterdir()} <= {_CLAIM}:  # no job started
            shutil.rmtree(folder)
    return [returned.return_value for batch in batches for returned in batch]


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


def _launched(swept: Sequence[str], launcher: int, config: DictConfig) -> Attempt:
    if parent_process():
        _end_with_parent(launcher)
    settings = HydraConfig.get()
    chosen = [each for each in parsed(settings.overrides.task) if each.key_or_group in swept]
    values = {each.key_or_group: _text(each) for each in chosen}
    typed = {each.key_or_group: str(each.input_line) for each in chosen}
    folder = Path(settings.runtime.output_dir)
    return Attempt(
        values, typed, run_job(str(settings.job.num), values, config, settings.overrides.task, folder)
    )


def _text(override: Override) -> str:
    value = override.value()
    return value if isinstance(value, str) else override.get_value_element_as_str()


@cache
def _end_with_parent(parent: int) -> None:
    """A joblib worker would otherwise outlive a killed sweep."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

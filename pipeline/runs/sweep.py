"""`sidlab run -m`: Hydra launches the jobs, which meet in the store, and their tables are merged."""

import os
import shutil
import threading
import time
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import parent_process
from pathlib import Path

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.hydra import Hydra
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from sidlab.pipeline.config.composition import PRIMARY, compose, explained, for_hydra, quoted, search_path
from sidlab.pipeline.config.resolution import Tree, resolve
from sidlab.pipeline.runs.single import fresh_folder, output_of, plan_of, write_results
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.jobs import FOLD, Job
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.sweep import summarise
from sidlab.stages.reporting.tuning import Tuning, is_tuned
from sidlab.stages.runtime.progress import say

_CLAIM = "multirun.yaml"  # which Hydra writes
_MERGED_FROM = ("accuracy.csv", "speakers.csv")
_FIGURES = "report.figures"


@dataclass(frozen=True)
class _Finished:
    job: Job
    config: Tree
    report: Report


@dataclass(frozen=True)
class _Attempt:
    swept: dict[str, str]
    typed: dict[str, str]  # the override for each swept key
    finished: _Finished | None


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
    overrides = [for_hydra(override, sweep=True) for override in overrides]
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
    tuning, added = _tuning(overrides, attempts, folder)
    attempts += added
    if finished := [each.finished for each in attempts if each.finished]:
        for name, content in summarise([each.job for each in finished], finished[0].report, tuning).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    else:
        raise SidlabError("No job of the sweep finished, so there is nothing to merge: see the jobs' errors.")
    if failed := [_name(each.swept) for each in attempts if not each.finished]:
        raise SidlabError(
            f"{len(failed)} of {len(attempts)} jobs failed: {'; '.join(failed)}. "
            f"The others are merged in {folder / 'report.md'}."
        )
    return folder


def _launch(hydra: Hydra, overrides: list[str], folder: Path) -> list[_Attempt]:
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


def _run_job(swept: Sequence[str], launcher: int, config: DictConfig) -> _Attempt:
    if parent_process():
        _end_with_parent(launcher)
    settings = HydraConfig.get()
    chosen = [each for each in _parsed(settings.overrides.task) if each.key_or_group in swept]
    values = {each.key_or_group: _text(each) for each in chosen}
    typed = {each.key_or_group: str(each.input_line) for each in chosen}
    folder = Path(settings.runtime.output_dir)
    return _Attempt(
        values, typed, _run(str(settings.job.num), values, config, settings.overrides.task, folder)
    )


def _run(
    name: str, swept: dict[str, str], config: DictConfig, overrides: Sequence[str], folder: Path
) -> _Finished | None:
    """Never raises, since Hydra would then drop the other jobs."""
    try:
        # Drawing takes longer than a small job's scoring, so by default only the sweep draws.
        drawn = bool(OmegaConf.select(config, _FIGURES, default=True))
        if _FIGURES not in (each.key_or_group for each in _parsed(overrides)):
            OmegaConf.update(config, _FIGURES, False, force_add=True)
        plan = plan_of(config, overrides, folder)
        write_results(plan, folder)
        job = Job(swept, {file: (folder / file).read_bytes() for file in _MERGED_FROM}, plan.report.synthetic)
        return _Finished(job, plan.experiment.config, replace(plan.experiment.report, figures=drawn))
    except Exception as error:
        reason = str(error) if isinstance(error, SidlabError | OSError) else traceback.format_exc()
        say(f"Job {name} ({_name(swept)}) failed: {reason}")
        return None


def _tuning(
    overrides: Sequence[str], attempts: Sequence[_Attempt], folder: Path
) -> tuple[Tuning | None, list[_Attempt]]:
    """For a sweep of settings on held-out folds. If it left the default setting out, that is run too."""
    finished = [each.finished for each in attempts if each.finished]
    folds = {each.config["protocol"].get("fold") for each in finished}
    tuned = [key for key in attempts[0].swept if is_tuned(key)] if finished else []
    if not tuned or None in folds:
        return None, []
    fixed = [
        each for each in _parsed(overrides) if not each.is_sweep_override() and not each.is_hydra_override()
    ]
    lines = [str(each.input_line) for each in fixed]
    # What is left of each job without the tuned keys: its fold, seed and so on.
    others = {tuple(line for key, line in each.typed.items() if key not in tuned): each for each in attempts}
    some = [*lines, *next(iter(others))]
    default = _systems(resolve(config := compose(some), some))

    added = []
    if same := [each for each in finished if _systems(each.config) == default]:
        values = {key: same[0].job.swept[key] for key in tuned}
    else:
        values = {key: _value(config, key) for key in tuned}
        if any(values.items() <= each.swept.items() for each in attempts):
            values = dict.fromkeys(tuned, "default")
        for number, (own, like) in enumerate(others.items(), len(attempts)):
            swept, task = like.swept | values, [*lines, *own]
            added.append(
                _Attempt(swept, {}, _run(str(number), swept, compose(task), task, folder / str(number)))
            )

    test = [str(each.input_line) for each in fixed if each.key_or_group not in ("output", FOLD)]
    if "protocol=development" in test:
        test[test.index("protocol=development")] = "protocol=multiband"  # whose enrolment the folds divide
    else:
        test.append(f"{FOLD}=null")
    typed = {(key, each.swept[key]): line for each in attempts for key, line in each.typed.items()}
    return Tuning(values, test, typed, [str(fold) for fold in sorted(folds)]), added


def _systems(config: Tree) -> Tree:
    """All that a tuned key can change."""
    return {key: config[key] for key in ("system", "audio", "calibration")}


def _value(config: DictConfig, key: str) -> str:
    value = OmegaConf.select(config, key, throw_on_resolution_failure=False)
    return str(value) if type(value) in (int, float, str) else "default"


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

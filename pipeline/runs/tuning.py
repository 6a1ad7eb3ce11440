"""What a sweep on held-out folds needs to name its best setting: the default, and the test's command."""

from collections.abc import Sequence
from pathlib import Path

from omegaconf import DictConfig, OmegaConf

from sidlab.pipeline.config.composition import compose, for_hydra
from sidlab.pipeline.config.resolution import Tree, resolve
from sidlab.pipeline.runs.job import Attempt, parsed, run_job
from sidlab.stages.reporting.jobs import FOLD
from sidlab.stages.reporting.tuning import Tuning, is_tuned


def tuning_of(
    overrides: Sequence[str], attempts: Sequence[Attempt], folder: Path
) -> tuple[Tuning | None, list[Attempt]]:
    """For a sweep of settings on held-out folds. If it left the default setting out, that is run too."""
    finished = [each.finished for each in attempts if each.finished]
    folds = {each.config["protocol"].get("fold") for each in finished}
    tuned = [key for key in attempts[0].swept if is_tuned(key)] if finished else []
    if not tuned or None in folds:
        return None, []
    read = parsed([for_hydra(line, sweep=True) for line in overrides])
    fixed = [
        (line, each)
        for line, each in zip(overrides, read, strict=True)
        if not each.is_sweep_override() and not each.is_hydra_override()
    ]
    lines = [str(each.input_line) for _, each in fixed]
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
                Attempt(swept, {}, run_job(str(number), swept, compose(task), task, folder / str(number)))
            )

    test = [line for line, each in fixed if each.key_or_group not in ("output", FOLD)]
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

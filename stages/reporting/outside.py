"""Other toolkits' scores, as systems beside ours."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition, cleanest_first, metric_key
from sidlab.stages.evaluation.results import Outcome, Results, Trials
from sidlab.stages.reporting.score_files import UNNAMED, read_scores

ScoreFiles = Path | Mapping[str, Path]  # one file, or one for each condition as metrics.json names it

_CLEAN = Condition()


def paths_of(files: ScoreFiles) -> list[Path]:
    return [path.expanduser() for path in ([files] if isinstance(files, Path) else files.values())]


def read_outcomes(system: str, path: Path, trials: Trials, default: Condition = _CLEAN) -> list[Outcome]:
    no_fallback = np.zeros(len(trials.utterances), bool)
    return [
        Outcome(system, 0, snr, noises, partial(np.asarray, scores), no_fallback, channel=channel)
        for (channel, snr), noises, scores in read_scores(path, trials, default)
    ]


def with_outside(results: Results, outside: Mapping[str, ScoreFiles]) -> Results:
    """An outside system counts as a run with the first seed, in whichever of our conditions it has."""
    require_own_names(outside, results.systems)
    first = results.systems[0], min((each.seed for each in results.outcomes), default=0)
    ours = [each for each in results.outcomes if (each.system, each.seed) == first]
    added = [each for name, files in outside.items() for each in _outcomes(name, files, results.trials, ours)]
    return replace(
        results,
        systems=(*results.systems, *outside),
        outcomes=(*results.outcomes, *added),
        descriptions={**results.descriptions} | descriptions_of(outside),
    )


def require_own_names(outside: Mapping[str, ScoreFiles], systems: Sequence[str]) -> None:
    if taken := [name for name in outside if name in systems]:
        raise SidlabError(f"report.outside.{taken[0]} has the name of a system that is run. Rename it.")


def descriptions_of(outside: Mapping[str, ScoreFiles]) -> dict[str, str]:
    return {
        name: f"outside scores, from {', '.join(path.name for path in paths_of(files))}"
        for name, files in outside.items()
    }


def files_by_condition(
    name: str, files: ScoreFiles, run: Iterable[Condition]
) -> list[tuple[Path, Condition]]:
    """A lone file is of clean speech, unless it says otherwise itself."""
    known = _keys(run)
    keys = [] if isinstance(files, Path) else list(files)
    if unknown := [key for key in keys if metric_key(key) not in known]:
        raise SidlabError(
            f"report.outside.{name}.{unknown[0]} is no condition. This run has {', '.join(known)}."
        )
    return list(zip(paths_of(files), [known[metric_key(key)] for key in keys] or [_CLEAN], strict=False))


def _keys(conditions: Iterable[Condition]) -> dict[str, Condition]:
    return {metric_key(str(condition)): condition for condition in cleanest_first(conditions)}


def _by_condition(outcomes: Sequence[Outcome]) -> dict[Condition, list[Outcome]]:
    grouped: dict[Condition, list[Outcome]] = {}
    for each in outcomes:
        grouped.setdefault(Condition(each.channel, each.snr), []).append(each)
    return grouped


def _outcomes(name: str, files: ScoreFiles, trials: Trials, ours: Sequence[Outcome]) -> Iterator[Outcome]:
    run = _by_condition(ours)
    theirs = _by_condition(
        [
            outcome
            for path, default in files_by_condition(name, files, run)
            for outcome in read_outcomes(name, path, trials, default)
        ]
    )
    if not theirs.keys() & run.keys():
        known = list(_keys(run))
        raise SidlabError(
            f"report.outside.{name} has no scores in this run's conditions. This run has {', '.join(known)}. "
            f"Name the file's, as in {name}: {{{known[0]}: FILE}}."
        )
    for condition, outcomes in ((each, theirs[each]) for each in run if each in theirs):
        if len(outcomes) == len(run[condition]) == 1 and set(outcomes[0].noises) == {UNNAMED}:
            outcomes = [replace(outcomes[0], noises=run[condition][0].noises)]
        if sorted(each.noises for each in outcomes) != sorted(each.noises for each in run[condition]):
            raise SidlabError(
                f"report.outside.{name} does not have each test once in this run's noises ({condition}). "
                "Score what `sidlab audio` exports. A grid of noises needs a CSV with a `noise` column."
            )
        yield from (replace(each, seed=ours[0].seed) for each in outcomes)

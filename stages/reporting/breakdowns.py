"""Where the errors fall: by noise, by sex and by speaker."""

from collections import Counter

import numpy as np

from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.results import NO_CHANNEL
from sidlab.stages.reporting import formatting
from sidlab.stages.reporting.table import Cell, Row, Table
from sidlab.stages.reporting.view import View

_SEXES = {"f": "female", "m": "male", None: "not given"}
_CONFUSIONS = 10


def by_noise(view: View) -> list[Table]:
    tally = view.tally
    noisy = [condition for condition in tally.conditions if condition.snr is not None]
    noises = sorted(
        {
            noise
            for condition in noisy
            for each in tally.decisions(view.systems[0], condition)
            for noise, tests in each.in_noise.items()
            if tests[tally.enrolled].any()
        }
    )
    rows: list[Row] = [
        [
            view.style.name(system),
            *(formatting.accuracy(tally.counts(system, noisy, noise=noise)) for noise in noises),
        ]
        for system in view.systems
    ]
    what = f"Accuracy in percent in each noise (the mean over {'; '.join(map(str, noisy))})"
    caption = f"{what}, with its 95% interval."
    return [Table(["system", *noises], rows, caption, 1, "by_noise", f"{what}.")] if noises else []


def by_sex(view: View) -> list[Table]:
    tally = view.tally
    sexes = np.array([_SEXES[tally.trials.sexes.get(speaker)] for speaker in tally.trials.spoken_by])
    present = sorted(set(sexes[tally.enrolled]))
    pools: dict[str, list[Condition]] = {}
    for channel, snr in tally.conditions:
        name = "in noise" if snr is not None else "clean" if channel == NO_CHANNEL else "through channels"
        pools.setdefault(name, []).append(Condition(channel, snr))
    columns = {f"{sex}, {name}": (pool, sexes == sex) for name, pool in pools.items() for sex in present}
    rows: list[Row] = [
        [
            view.style.name(system),
            *(
                formatting.accuracy(tally.counts(system, pool, among=tests))
                for pool, tests in columns.values()
            ),
        ]
        for system in view.systems
    ]
    what = "Accuracy in percent by the true speaker's sex"
    table = Table(["system", *columns], rows, f"{what}, with its 95% interval.", 1, "by_sex", f"{what}.")
    return [] if present == [_SEXES[None]] else [table]


def fallbacks(view: View) -> list[Table]:
    tally = view.tally

    def fell_back(system: str, condition: Condition) -> int:
        return sum(
            int(each.outcome.fallback[tally.enrolled].sum()) for each in tally.decisions(system, condition)
        )

    def cell(system: str, condition: Condition) -> Cell:
        count, trials = fell_back(system, condition), tally.counts(system, [condition]).trials.sum()
        return Cell(f"{count} of {trials}", f"{count}/{trials}")

    rows: list[Row] = [
        [view.style.name(system), *(cell(system, condition) for condition in tally.conditions)]
        for system in view.systems
        if any(fell_back(system, condition) for condition in tally.conditions)
    ]
    header: Row = ["system", *(formatting.heading(str(condition)) for condition in tally.conditions)]
    caption = (
        "Trials with no reliable frame or band, which were scored on their best ones. Other systems had none."
    )
    return [Table(header, rows, caption, name="fallbacks")] if rows else []


def confusions(view: View) -> list[Table]:
    """The commonest errors of the most accurate system, in the cleanest condition where it makes any."""
    tally = view.tally
    system = max(view.systems, key=lambda name: np.nan_to_num(tally.counts(name, tally.conditions).accuracy))
    speakers = tally.trials.speakers
    for condition in tally.conditions:
        pairs = Counter(
            (speakers[tally.truth[test]], speakers[each.rival[test]])
            for each in tally.decisions(system, condition)
            for test in np.flatnonzero(tally.enrolled & (each.rank > 1))
        )
        if pairs:
            trials = dict(zip(tally.test_speakers, tally.counts(system, [condition]).trials, strict=True))
            worst = sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:_CONFUSIONS]
            rows = [[*pair, f"{pairs[pair]} of {trials[pair[0]]}"] for pair in worst]
            caption = f"The commonest errors of {view.style.name(system)} ({condition})."
            return [Table(["speaker", "taken for", "trials"], rows, caption, 2, "confusions")]
    return []

"""Where the errors fall: by noise, by sex and by speaker."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting import cells
from sidlab.stages.reporting.cells import Snr
from sidlab.stages.reporting.table import Table

_SEXES = {"f": "female", "m": "male", None: "not given"}
_CONFUSIONS = 10


def by_noise(tally: Tally, systems: Sequence[str]) -> list[Table]:
    snrs = [snr for snr in tally.snrs if snr is not None]
    passes = tally.decisions(systems[0], snrs)
    noises = sorted(
        {noise for each in passes for noise, tests in each.heard.items() if tests[tally.enrolled].any()}
    )
    rows = [
        [system, *(cells.accuracy(tally.counts(system, snrs, noise=noise)) for noise in noises)]
        for system in systems
    ]
    caption = f"Accuracy in each noise, over {', '.join(map(cells.condition, snrs))}, with its 95% interval."
    return [Table(["system", *noises], rows, caption)] if noises else []


def by_sex(tally: Tally, systems: Sequence[str]) -> list[Table]:
    sexes = np.array([_SEXES[tally.trials.sexes.get(speaker)] for speaker in tally.trials.spoken_by])
    present = sorted(set(sexes[tally.enrolled]))
    pools: dict[str, Sequence[Snr]] = {
        "clean": [snr for snr in tally.snrs if snr is None],
        "in noise": [snr for snr in tally.snrs if snr is not None],
    }
    columns = {
        f"{sex}, {name}": (snrs, sexes == sex) for name, snrs in pools.items() if snrs for sex in present
    }
    rows = [
        [
            system,
            *(cells.accuracy(tally.counts(system, snrs, among=tests)) for snrs, tests in columns.values()),
        ]
        for system in systems
    ]
    caption = "Accuracy by the true speaker's sex, with its 95% interval."
    return [] if present == [_SEXES[None]] else [Table(["system", *columns], rows, caption)]


def fallbacks(tally: Tally, systems: Sequence[str]) -> list[Table]:
    def fell_back(system: str, snrs: Sequence[Snr]) -> int:
        return sum(int(each.outcome.fallback[tally.enrolled].sum()) for each in tally.decisions(system, snrs))

    rows = [
        [
            system,
            *(
                f"{fell_back(system, [snr])} of {tally.counts(system, [snr]).trials.sum()}"
                for snr in tally.snrs
            ),
        ]
        for system in systems
        if fell_back(system, tally.snrs)
    ]
    caption = "Trials with no reliable cell, which were scored on their best cells. Other systems had none."
    return [Table(["system", *map(cells.condition, tally.snrs)], rows, caption)] if rows else []


def confusions(tally: Tally, systems: Sequence[str]) -> list[Table]:
    """The commonest errors of the most accurate system, in the cleanest condition where it makes any."""
    system = max(systems, key=lambda name: tally.counts(name, tally.snrs).accuracy)
    speakers = tally.trials.speakers
    for snr in tally.snrs:
        pairs = Counter(
            (speakers[tally.truth[test]], speakers[each.rival[test]])
            for each in tally.decisions(system, [snr])
            for test in np.flatnonzero(tally.enrolled & (each.rank > 1))
        )
        if pairs:
            trials = dict(zip(tally.talkers, tally.counts(system, [snr]).trials, strict=True))
            worst = sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:_CONFUSIONS]
            rows = [[*pair, f"{pairs[pair]} of {trials[pair[0]]}"] for pair in worst]
            caption = f"The commonest errors of {system} ({cells.condition(snr)})."
            return [Table(["speaker", "taken for", "trials"], rows, caption, text_columns=2)]
    return []

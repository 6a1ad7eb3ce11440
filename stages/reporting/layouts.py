"""The main tables of a closed-set experiment."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from sidlab.stages.evaluation.statistics import error_reduction
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting import cells, published
from sidlab.stages.reporting.cells import MISSING, Snr
from sidlab.stages.reporting.table import Table

ACCURACY = "accuracy % (95% interval)"


def by_condition(
    tally: Tally, systems: Sequence[str], caption: str, cell: Callable[[str, Sequence[Snr]], str]
) -> Table:
    rows = [[system, *(cell(system, snrs) for snrs in tally.conditions.values())] for system in systems]
    return Table(["system", *tally.conditions], rows, caption)


def accuracies(tally: Tally, systems: Sequence[str]) -> Table:
    caption = "Accuracy in percent, with its 95% interval."
    return by_condition(
        tally, systems, caption, lambda system, snrs: cells.accuracy(tally.counts(system, snrs))
    )


def differences(tally: Tally, systems: Sequence[str], baseline: str) -> list[Table]:
    def cell(system: str, snrs: Sequence[Snr]) -> str:
        return cells.difference(tally.counts(baseline, snrs), tally.counts(system, snrs))

    others = [system for system in systems if system != baseline]
    caption = f"Points of accuracy above {baseline}, with the paired test's p-value."
    return [by_condition(tally, others, caption, cell)] if others else []


def over_seeds(tally: Tally, systems: Sequence[str]) -> list[Table]:
    def cell(system: str, snrs: Sequence[Snr]) -> str:
        return cells.mean_and_spread([tally.counts(system, snrs, seed).accuracy for seed in tally.seeds])

    caption = f"Accuracy in percent: mean ± standard deviation over seeds {', '.join(map(str, tally.seeds))}."
    return [by_condition(tally, systems, caption, cell)] if len(tally.seeds) > 1 else []


def _from_columns(columns: Mapping[str, Sequence[str]], caption: str) -> Table:
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption)


def _errors(tally: Tally, system: str, snr: Snr) -> str:
    errors = [int(tally.counts(system, [snr], seed).errors.sum()) for seed in tally.seeds]
    return cells.mean_and_spread(errors) if len(errors) > 1 else str(errors[0])


def _error_columns(tally: Tally, systems: Sequence[str], snr: Snr) -> dict[str, Sequence[str]]:
    trials = tally.counts(systems[0], [snr], tally.seeds[0]).trials.sum()
    return {
        f"errors of {trials}": [_errors(tally, system, snr) for system in systems],
        ACCURACY: [cells.accuracy(tally.counts(system, [snr])) for system in systems],
    }


def mixtures_table(
    tally: Tally, systems: Sequence[str], mixtures: Mapping[str, int], snr: Snr, paper: bool
) -> Table:
    sizes = [mixtures.get(system, 0) for system in systems]
    columns = {"system": systems, "mixtures": [str(size or MISSING) for size in sizes]}
    columns |= _error_columns(tally, systems, snr)
    caption = f"Accuracy by the number of mixtures ({cells.condition(snr)})."
    if paper and snr is None:
        columns["paper's accuracy %"] = [
            cells.number(published.ACCURACY_BY_MIXTURES.get(size, math.nan)) for size in sizes
        ]
        caption += f" The paper's figures are from table 1 of {published.MCE_SOURCE}."
    return _from_columns(columns, caption)


def mce_table(tally: Tally, systems: Sequence[str], baseline: str, snr: Snr, paper: bool) -> Table:
    reference = tally.counts(baseline, [snr])
    columns = {"system": systems} | _error_columns(tally, systems, snr)
    columns["error reduction %"] = [
        MISSING
        if system == baseline
        else cells.number(error_reduction(reference, tally.counts(system, [snr])))
        for system in systems
    ]
    caption = f"Errors ({cells.condition(snr)}), and their reduction from {baseline}'s."
    if len(tally.seeds) > 1:
        caption += f" Errors are the mean ± standard deviation over {len(tally.seeds)} seeds."
    if paper and snr is None:
        errors = [published.ERRORS_OF_500.get(system, math.nan) for system in systems]
        start = published.ERRORS_OF_500.get(baseline, math.nan)
        columns["paper's errors of 500"] = [cells.number(count, ".0f") for count in errors]
        columns["paper's reduction %"] = [
            MISSING if system == baseline else cells.number(100 * (1 - count / start))
            for system, count in zip(systems, errors, strict=True)
        ]
        caption += f" The paper's figures are from tables 2 and 3 of {published.MCE_SOURCE}."
    return _from_columns(columns, caption)


def multiband_tables(tally: Tally, systems: Sequence[str], baseline: str, paper: bool) -> list[Table]:
    """The paper's tables 2 to 4, and one more for the systems that they leave out."""
    snrs = [snr for snr in tally.snrs if snr is not None]
    others = [system for system in systems if system != baseline]
    groups = {
        title: [system for system in names if system in others]
        for title, names in published.MULTIBAND_TABLES.items()
    }
    groups["Other systems"] = [system for system in others if system not in published.ERROR_REDUCTION]
    groups = {title: group for title, group in groups.items() if group} or {"The baseline alone": []}
    paper = paper and baseline == published.MULTIBAND_BASELINE  # its ERR is against no other system
    return [
        _reduction_table(tally, title, group, baseline, snrs, paper)
        for title, group in groups.items()
        if snrs
    ]


def _reduction_table(
    tally: Tally, title: str, systems: Sequence[str], baseline: str, snrs: Sequence[float], paper: bool
) -> Table:
    def column(values: Sequence[float], mean: float | None = None) -> list[str]:
        return [cells.number(value, ".2f") for value in (*values, mean or float(np.mean(values)))]

    def papers_column(system: str, values: Sequence[float]) -> list[str]:
        known = dict(zip(published.MULTIBAND_SNRS, values, strict=True))
        printed = published.MEAN_ERROR_REDUCTION.get(system) if set(snrs) == set(known) else None
        return column([known.get(snr, math.nan) for snr in snrs], printed)

    references = [tally.counts(baseline, [snr]) for snr in snrs]
    columns = {"SNR": [*map(cells.condition, snrs), "mean"]}
    columns[f"{baseline} accuracy"] = column([reference.accuracy for reference in references])
    if paper:
        columns[f"paper's {baseline}"] = papers_column(baseline, published.BASELINE_ACCURACY)
    for system in systems:
        pairs = zip(references, (tally.counts(system, [snr]) for snr in snrs), strict=True)
        columns[f"{system} ERR"] = column([error_reduction(*pair) for pair in pairs])
        if paper and system in published.ERROR_REDUCTION:
            columns[f"paper's {system}"] = papers_column(system, published.ERROR_REDUCTION[system])
    caption = f"{title}. ERR is the percentage of {baseline}'s errors that a system removes, noises pooled."
    if paper:
        caption += f" The paper's figures are those of {published.MULTIBAND_SOURCE}."
    return _from_columns(columns, caption)

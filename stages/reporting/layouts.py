"""The main tables of a closed-set experiment."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sidlab.stages.evaluation.conditions import MEAN, Condition, columns_of
from sidlab.stages.evaluation.results import NO_CHANNEL
from sidlab.stages.evaluation.statistics import error_reduction
from sidlab.stages.reporting import formatting, published
from sidlab.stages.reporting.formatting import MISSING, number, ranked
from sidlab.stages.reporting.latex import as_label
from sidlab.stages.reporting.table import Cell, Row, Table
from sidlab.stages.reporting.view import View

_ACCURACY = Cell("accuracy % (95% interval)", "acc. %")

Column = tuple[Cell | str, Row]  # a heading, and what stands under it


def accuracies(view: View, name: str = "accuracy", of: str = "") -> Table:
    rows = view.rows(view.systems, lambda *which: formatting.accuracy(view.tally.counts(*which)))
    what = f"Accuracy in percent{of}"
    return Table(view.header, rows, f"{what}, with its 95% interval.", 1, name, f"{what}.")


def differences(view: View, name: str = "differences", of: str = "") -> list[Table]:
    def cell(system: str, conditions: Sequence[Condition]) -> Cell | str:
        return formatting.difference(
            *(view.tally.counts(each, conditions) for each in (view.baseline, system))
        )

    what = f"Points of accuracy above {view.style.name(view.baseline)}{of}"
    captions = f"{what}, with the paired test's p-value.", f"{what}. {formatting.STARRED}"
    rows = view.rows(view.others, cell)
    return [Table(view.header, rows, captions[0], 1, name, captions[1])] if rows else []


def over_seeds(view: View) -> list[Table]:
    seeds = view.tally.seeds

    def cell(system: str, conditions: Sequence[Condition]) -> Cell:
        return formatting.mean_and_deviation(
            [view.tally.counts(system, conditions, seed).accuracy for seed in seeds]
        )

    caption = f"Accuracy in percent: mean ± standard deviation over seeds {', '.join(map(str, seeds))}."
    return (
        [Table(view.header, view.rows(view.systems, cell), caption, name="seeds")] if len(seeds) > 1 else []
    )


def channels_table(view: View, name: str = "channels", of: str = "") -> Table:
    table = accuracies(view, name, of)
    note = f" ERR is the percentage of {view.style.name(view.baseline)}'s mean errors that a system removes."
    if "all" in view.columns and (snr := view.columns["all"][0].snr) is not None:
        note = f" Noise is added at {snr:g} dB; all is a room, then that noise, then a telephone.{note}"
    reductions = _reductions(view, view.columns[MEAN])
    return replace(
        table,
        header=[*table.header, "ERR"],
        rows=[[*row, reduction] for row, reduction in zip(table.rows, reductions, strict=True)],
        caption=table.caption + note,
        compact_caption=table.compact_caption + note,
    )


def beyond_the_mean(view: View) -> list[Table]:
    """Any conditions that the channels table leaves out."""
    rest = set(view.tally.conditions) - set(view.columns[MEAN])
    of = " in the other conditions"
    return [accuracies(replace(view, columns=columns_of(rest)), "other_conditions", of)] if rest else []


def _reductions(view: View, conditions: Sequence[Condition]) -> Row:
    reference = view.tally.counts(view.baseline, conditions)
    return [
        MISSING
        if system == view.baseline
        else ranked(error_reduction(reference, view.tally.counts(system, conditions)))
        for system in view.systems
    ]


def _from_columns(columns: Sequence[Column], caption: str, name: str) -> Table:
    header, cells = zip(*columns, strict=True)
    return Table(header, list(zip(*cells, strict=True)), caption, name=name)


def _named(stem: str, condition: Condition) -> str:
    if condition == Condition():
        return stem
    return f"{stem}_{as_label(str(condition).replace(' dB', 'dB').replace('-', 'minus'))}"


def _error_columns(view: View, condition: Condition) -> list[Column]:
    tally = view.tally

    def errors(system: str) -> Cell:
        by_seed = (tally.counts(system, [condition], seed) for seed in tally.seeds)
        counts = [float(each.errors.sum()) for each in by_seed if each.utterances] or [math.nan]
        return formatting.mean_and_deviation(counts, -1) if len(counts) > 1 else ranked(counts[0], ".0f", -1)

    trials = max(tally.counts(system, [condition], tally.seeds[0]).trials.sum() for system in view.systems)
    return [
        ("system", list(map(view.style.name, view.systems))),
        (f"errors of {trials}", list(map(errors, view.systems))),
        (_ACCURACY, [formatting.accuracy(tally.counts(system, [condition])) for system in view.systems]),
    ]


def mixtures_table(view: View, mixtures: Mapping[str, int], condition: Condition, paper: bool) -> Table:
    sizes = [mixtures.get(system, 0) for system in view.systems]
    columns = _error_columns(view, condition)
    columns.insert(1, ("mixtures", [str(size or MISSING) for size in sizes]))
    caption = f"Accuracy by the number of mixtures ({condition})."
    if paper and condition == Condition():
        theirs = [number(published.ACCURACY_BY_MIXTURES.get(size, math.nan)) for size in sizes]
        columns.append((Cell("paper's accuracy %", "paper's %"), theirs))
        caption += f" The paper's figures are from table 1 of {published.MCE_SOURCE}."
    return _from_columns(columns, caption, _named("mixtures", condition))


def mce_table(view: View, condition: Condition, paper: bool) -> Table:
    columns = _error_columns(view, condition)
    columns.append((Cell("error reduction %", "ERR"), _reductions(view, [condition])))
    caption = f"Errors ({condition}), and their reduction (ERR) from {view.style.name(view.baseline)}'s."
    if len(view.tally.seeds) > 1:
        caption += f" Errors are the mean ± standard deviation over {len(view.tally.seeds)} seeds."
    if paper and condition == Condition():
        errors = [published.ERRORS_OF_500.get(system, math.nan) for system in view.systems]
        start = published.ERRORS_OF_500.get(view.baseline, math.nan)
        reductions = [
            MISSING if system == view.baseline else number(100 * (1 - count / start))
            for system, count in zip(view.systems, errors, strict=True)
        ]
        columns.append(
            (Cell("paper's errors of 500", "paper's errors"), [number(count, ".0f") for count in errors])
        )
        columns.append((Cell("paper's reduction %", "paper's ERR"), reductions))
        caption += f" The paper's figures are from tables 2 and 3 of {published.MCE_SOURCE}."
    return _from_columns(columns, caption, _named("errors", condition))


def multiband_tables(view: View, paper: bool) -> list[Table]:
    """For each channel the paper's tables 2 to 4, and one more for the systems that they leave out."""
    groups = [
        (name, title, [system for system in systems if system in view.others])
        for name, (title, systems) in published.MULTIBAND_TABLES.items()
    ]
    rest = [system for system in view.others if system not in published.ERROR_REDUCTION]
    groups.append(("other_systems", "Other systems", rest))
    paper = paper and view.baseline == published.MULTIBAND_BASELINE  # its ERR is against no other system
    noisy = [condition for condition in view.tally.conditions if condition.snr is not None]
    return [
        _reduction_table(
            replace(view, systems=systems),
            _named(name, Condition(channel)),
            title if channel == NO_CHANNEL else f"{title}, channel {channel}",
            [condition for condition in noisy if condition.channel == channel],
            paper and channel == NO_CHANNEL,
        )
        for channel in dict.fromkeys(channel for channel, _ in noisy)
        for name, title, systems in groups
        if systems
    ]


def _reduction_table(
    view: View, name: str, title: str, conditions: Sequence[Condition], paper: bool
) -> Table:
    snrs = [snr for _, snr in conditions]
    labels = [*(f"{snr:g} dB" for snr in snrs), MEAN]

    def with_mean(values: Sequence[float], mean: float | None = None) -> list[float]:
        return [*values, mean or float(np.mean(values))]

    def papers_column(system: str, values: Sequence[float]) -> Column:
        known: dict[float | None, float] = dict(zip(published.MULTIBAND_SNRS, values, strict=True))
        printed = published.MEAN_ERROR_REDUCTION.get(system) if set(snrs) == set(known) else None
        theirs = with_mean([known.get(snr, math.nan) for snr in snrs], printed)
        return Cell(f"paper's {view.style.name(system)}", "paper", group=system), [
            number(each, ".2f") for each in theirs
        ]

    baseline = view.style.name(view.baseline)
    references = [view.tally.counts(view.baseline, [condition]) for condition in conditions]
    accuracy = [number(value, ".2f") for value in with_mean([each.accuracy for each in references])]
    columns: list[Column] = [
        ("SNR", labels),
        (Cell(f"{baseline} accuracy", f"{baseline} acc.", group=view.baseline), accuracy),
    ]
    if paper:
        columns.append(papers_column(view.baseline, published.BASELINE_ACCURACY))
    for system in view.systems:
        pairs = zip(references, (view.tally.counts(system, [each]) for each in conditions), strict=True)
        reductions = zip(with_mean([error_reduction(*pair) for pair in pairs]), labels, strict=True)
        cells = [ranked(value, ".2f", group=label) for value, label in reductions]
        heading = f"{view.style.name(system)} ERR"
        columns.append((Cell(heading, heading, group=system), cells))
        if paper and system in published.ERROR_REDUCTION:
            columns.append(papers_column(system, published.ERROR_REDUCTION[system]))
    caption = f"{title}. ERR is the percentage of {baseline}'s errors that a system removes, noises pooled."
    if paper:
        caption += f" The paper's figures are those of {published.MULTIBAND_SOURCE}."
    return _from_columns(columns, caption, name)

"""The report on a trial list: EER, minDCF and DET curves over just its pairs."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition, cleanest_first, metric_key
from sidlab.stages.evaluation.detection import TARGET_PRIOR, TradeOff
from sidlab.stages.evaluation.results import Results
from sidlab.stages.evaluation.tally import Run
from sidlab.stages.evaluation.verification import (
    DRAWS,
    FEWEST_SPEAKERS,
    Verification,
    percentile_interval,
)
from sidlab.stages.reporting import formatting
from sidlab.stages.reporting.det import det_plots
from sidlab.stages.reporting.document import Block, bullets, markdown_files, section
from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.listed_scores import read_listed_scores
from sidlab.stages.reporting.outside import descriptions_of, files_by_condition, require_own_names
from sidlab.stages.reporting.plots import extremes
from sidlab.stages.reporting.report import SYNTHETIC, Report
from sidlab.stages.reporting.stored import fingerprint_cell, snr_cell, sorted_runs
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.table import Cell, Row, Table
from sidlab.stages.reporting.verification_csv import COLUMNS, FILE, FORMS
from sidlab.stages.types import Floats

_INTERVALS = (
    f"The EER's 95% intervals come from {DRAWS} resamplings of the speakers on both sides. They "
    "describe other speakers, given these models, and are too narrow where there are few errors or none. "
    "A difference's interval is paired, and * marks one that excludes 0. minDCF has no interval: "
    "it rests on a few false accepts, and is too low on a short list, which resampling does not show."
)
_NO_INTERVALS = (
    f"There are no intervals: they resample speakers, and fewer than {FEWEST_SPEAKERS} have target trials."
)


@dataclass(frozen=True)
class _Figures:
    curve: TradeOff
    values: Floats  # EER and minDCF
    draws: Floats  # of the EER


Measured = Mapping[Run, _Figures]


def verification_files(report: Report, results: Results, split: ListedSplit) -> dict[str, bytes]:
    verification = Verification(np.array([trial.target for trial in split.trials]), split.spoken_by)
    measured = {}
    for run, readers in _runs(report, results, split).items():
        scores = [read() for read in readers]
        curve = verification.curve(scores)
        measured[run] = _Figures(
            curve, np.array([curve.equal_error_rate, curve.minimum_cost]), verification.resampled(scores)
        )

    names = [*results.systems, *report.outside]
    systems = list(dict.fromkeys([report.baseline, *names] if report.baseline in names else names))
    style, descriptions = report.style(names), {**results.descriptions} | descriptions_of(report.outside)
    notes = [*results.notes, _INTERVALS if verification.has_intervals else _NO_INTERVALS]
    blocks: list[Block] = [
        f"# {to_markdown(report.title)}",
        to_markdown(f"Corpus: {results.corpus}. {results.split}"),
        *(SYNTHETIC[kind] for kind in results.synthetic),
        *report.introductions(results.corpus),
        *section(
            "Results",
            [_table(measured, systems, style), *(_plots(measured, systems, style) if report.figures else [])],
        ),
        *section("Notes", bullets(notes)),
        *section(
            "Systems", bullets([f"{style.name(s)}: {descriptions[s]}" for s in names if s in descriptions])
        ),
    ]
    metrics = {
        metric_key(system, str(condition), name): round(float(value), 4)
        for system in systems
        for condition in _conditions(measured)
        if (found := _mean(measured, system, condition))
        for name, value in zip(FORMS, found.values, strict=True)
    }
    return {
        **markdown_files(blocks),
        **report.latex(blocks, results),
        FILE: _csv(measured, split),
        "metrics.json": (json.dumps(metrics, indent=2, ensure_ascii=False) + "\n").encode(),
    }


def _runs(report: Report, results: Results, split: ListedSplit) -> dict[Run, list[Callable[[], Floats]]]:
    """An outside system counts as a run with the first seed."""
    runs = defaultdict(list)
    for each in results.outcomes:
        runs[each.system, each.seed, Condition(each.channel, each.snr)].append(each.scores)
    require_own_names(report.outside, results.systems)
    conditions, seed = cleanest_first(condition for _, _, condition in runs), min(run[1] for run in runs)
    for name, files in report.outside.items():
        for path, condition in files_by_condition(name, files, conditions):
            if condition not in conditions:
                raise SidlabError(
                    f"report.outside.{name} counts as clean speech, which this run lacks. Name the file's "
                    f"condition, as in {name}: {{{metric_key(str(conditions[0]))}: FILE}}."
                )
            runs[name, seed, condition].append(partial(read_listed_scores, path, split.trials))
    return runs


def _conditions(measured: Measured) -> list[Condition]:
    return cleanest_first(condition for _, _, condition in measured)


def _mean(measured: Measured, system: str, condition: Condition) -> _Figures | None:
    """Over seeds, with the first one's curve."""
    if not (own := [each for run, each in measured.items() if run[::2] == (system, condition)]):
        return None
    values, draws = np.mean([each.values for each in own], 0), np.mean([each.draws for each in own], 0)
    return _Figures(own[0].curve, values, draws)


def _with_interval(value: float, draws: Floats, joined_by: str) -> str:
    low, high = percentile_interval(draws)
    return f"{value:z.2f}" + ("" if math.isnan(low) else f" ({low:z.2f}{joined_by}{high:z.2f})")


def _difference(baseline: _Figures, found: _Figures) -> Cell:
    points, draws = found.values[0] - baseline.values[0], found.draws - baseline.draws
    low, high = percentile_interval(draws)
    star = "*" * (low > 0 or high < 0)
    return Cell(_with_interval(points, draws, " to ") + star, f"{points:z.2f}{star}")


def _table(measured: Measured, systems: Sequence[str], style: Style) -> Table:
    rows: list[Row] = []
    for condition in _conditions(measured):
        means = {system: found for system in systems if (found := _mean(measured, system, condition))}
        for system, found in means.items():
            eer = formatting.ranked(found.values[0], ".2f", -1, f"eer, {condition}")
            row: list[Cell | str] = [
                formatting.heading(str(condition)),
                style.name(system),
                replace(eer, text=_with_interval(found.values[0], found.draws, "–")),
                formatting.ranked(found.values[1], ".3f", -1, f"min_dcf, {condition}"),
            ]
            if len(systems) > 1:
                baseline = means.get(systems[0]) if system != systems[0] else None
                row.append(_difference(baseline, found) if baseline else formatting.MISSING)
            rows.append(row)
    against = [Cell(f"EER against {style.name(systems[0])}", "diff.")] * (len(systems) > 1)
    caption = f"EER and minDCF (target prior {TARGET_PRIOR}, equal costs) over the listed trials"
    caption += ", as means over seeds." if len({seed for _, seed, _ in measured}) > 1 else "."
    starred = " * marks a difference whose 95% interval excludes 0." if against else ""
    return Table(["condition", "system", "EER %", "minDCF", *against], rows, caption + starred, 2, "eer")


def _plots(measured: Measured, systems: Sequence[str], style: Style) -> Sequence[Block]:
    curves = {
        str(condition): {name: found.curve for name in systems if (found := _mean(measured, name, condition))}
        for condition in extremes(_conditions(measured))
    }
    return det_plots("DET curves over the listed trials, with the first seed.", curves, style)


def _csv(measured: Measured, split: ListedSplit) -> bytes:
    targets = sum(trial.target for trial in split.trials)
    listed = str(targets), str(len(split.trials) - targets), fingerprint_cell(sorted(split.trials))
    rows = []
    for system, seed, condition in sorted_runs(measured):
        found = measured[system, seed, condition]
        eer, cost = found.values
        rates = eer, *percentile_interval(found.draws)
        figures = ["" if math.isnan(each) else format(each, FORMS["eer"]) for each in rates]
        figures.append(format(cost, FORMS["min_dcf"]))
        rows.append([system, str(seed), condition.channel, snr_cell(condition.snr), *figures, *listed])
    return Table(COLUMNS, rows).csv()

"""Telling enrolled speakers from strangers."""

import math
from dataclasses import replace

import numpy as np

from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.evaluation.detection import TARGET_PRIOR, TradeOff, trade_off
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting import formatting
from sidlab.stages.reporting.det import det_plots, staircase
from sidlab.stages.reporting.document import Picture
from sidlab.stages.reporting.drawing import Axis, Line, chart
from sidlab.stages.reporting.plots import extremes
from sidlab.stages.reporting.stored import snr_cell, sorted_runs
from sidlab.stages.reporting.table import Cell, Row, Table
from sidlab.stages.reporting.view import View

_FALSE_ACCEPTS = ("false_accepts", "false_accepts_low", "false_accepts_high")
_IDENTIFIED = ("identified", "identified_low", "identified_high")
MEASURES = ("eer", "min_dcf", "open_set_eer", *_FALSE_ACCEPTS, *_IDENTIFIED)


def measures(tally: Tally, system: str, condition: Condition, seed: int | None = None) -> dict[str, float]:
    """NaN where there is no threshold or no stranger. Without a seed, the mean over all of them."""
    seeds = tally.seeds if seed is None else [seed]
    runs = [run for each in seeds if (run := (system, each, condition)) in tally.runs]
    rates = [
        (pairs.equal_error_rate, pairs.minimum_cost, _best_scores(tally, run, named=False).equal_error_rate)
        for run in runs
        for pairs in [tally.verification[run]]
    ]
    values: list[float] = np.mean(rates, axis=0).tolist() if rates else [math.nan] * 3
    for counts in _at_threshold(tally, system, condition, seed):
        values += [counts.accuracy, *interval(counts)] if counts.utterances else [math.nan] * 3
    return dict(zip(MEASURES, values, strict=True))


def _at_threshold(tally: Tally, system: str, condition: Condition, seed: int | None) -> tuple[Counts, Counts]:
    """Counts whose "accuracies" are the strangers accepted, and the enrolled accepted and rightly named."""
    decided = [
        (each.best < each.outcome.threshold, each.rank > 1)
        for each in tally.decisions(system, condition, seed)
        if each.outcome.threshold is not None
    ]
    return (
        tally.by_speaker((~tally.enrolled, rejected) for rejected, _ in decided),
        tally.by_speaker((tally.enrolled, rejected | misnamed) for rejected, misnamed in decided),
    )


def _best_scores(tally: Tally, run: Run, named: bool) -> TradeOff:
    """Enrolled speakers against strangers. If `named`, a wrong name is a miss at any threshold."""
    decided = tally.runs[run]
    targets = [np.where(named & (each.rank > 1), -np.inf, each.best)[tally.enrolled] for each in decided]
    return trade_off(targets, [each.best[~tally.enrolled] for each in decided])


def open_set_csv(tally: Tally) -> bytes:
    rows = []
    for system, seed, condition in sorted_runs(tally.runs):
        figures = [
            "" if math.isnan(value) else format(value, ".4f" if name == "min_dcf" else ".2f")
            for name, value in measures(tally, system, condition, seed).items()
        ]
        rows.append([system, str(seed), snr_cell(condition.snr), *figures, condition.channel])
    return Table(["system", "seed", "snr", *MEASURES, "channel"], rows).csv()


def open_set_tables(view: View) -> list[Table]:
    tally, baseline = view.tally, view.style.name(view.baseline)
    threshold_free: list[Row] = []
    calibrated: list[Row] = []
    for condition in tally.conditions:
        references = _at_threshold(tally, view.baseline, condition, None)
        for system in view.baseline_first:
            found = measures(tally, system, condition)
            row: list[Cell | str] = [formatting.heading(str(condition)), view.style.name(system)]
            rates = (
                formatting.ranked(found[name], form, -1, f"{name}, {condition}")
                for name, form in (("eer", ".2f"), ("min_dcf", ".3f"), ("open_set_eer", ".2f"))
            )
            threshold_free.append([*row, *rates])
            at_threshold = _at_threshold(tally, system, condition, None)
            for sign, reference, counts in zip((-1, 1), references, at_threshold, strict=True):
                rate = formatting.accuracy(counts, f"{sign}, {condition}")
                row.append(replace(rate, merit=sign * rate.merit))
                row.append(
                    formatting.MISSING
                    if system == view.baseline
                    else formatting.difference(reference, counts)
                )
            calibrated.append(row)
    against = Cell(f"against {baseline}", "diff.")
    accepted, named = Cell("strangers accepted", "FA"), Cell("enrolled and rightly named", "named")
    return [
        Table(
            ["condition", "system", accepted, against, named, against],
            calibrated,
            "At the threshold calibrated in training, in percent with 95% intervals: strangers' trials that "
            "were accepted, and enrolled speakers' trials that were accepted and rightly named.",
            2,
            "open_set",
            "At the threshold calibrated in training, in percent: strangers' trials that were accepted (FA), "
            "and enrolled speakers' trials that were accepted and rightly named, each with its difference "
            f"from {baseline}. {formatting.STARRED}",
        ),
        Table(
            ["condition", "system", "EER %", "minDCF", "open-set EER %"],
            threshold_free,
            f"EER and minDCF (target prior {TARGET_PRIOR}, equal costs) are over all test × speaker "
            "pairs. The open-set EER is that of each test's best score, enrolled speakers against "
            "strangers, whoever is named.",
            2,
            "eer",
        ),
    ]


def open_set_plots(view: View) -> list[Picture]:
    tally = view.tally
    runs = {
        str(condition): [
            run
            for system in view.baseline_first
            if (run := (system, tally.seeds[0], condition)) in tally.runs
        ]
        for condition in extremes(tally.conditions)
    }

    def identification(run: Run) -> Line:
        false_accepts, misses = staircase(_best_scores(tally, run, named=True))
        return Line(100 * np.append(1, false_accepts), 100 * (1 - np.append(misses[0], misses)))

    seed = f" (seed {tally.seeds[0]})." if len(tally.seeds) > 1 else "."
    pictures = []
    if len(tally.trials.speakers) > 1:
        curves = {title: {run[0]: tally.verification[run] for run in own} for title, own in runs.items()}
        pictures += det_plots(f"DET curves over all test × speaker pairs{seed}", curves, view.style)
    if not tally.enrolled.all():
        x, y = Axis("Strangers accepted (%)"), Axis("Rightly named (%)")
        caption = f"Identification rate against false accepts, as the threshold moves{seed}"
        panels = {title: {run[0]: identification(run) for run in own} for title, own in runs.items()}
        pictures += chart("identification", caption, x, y, panels, view.style)
    return pictures

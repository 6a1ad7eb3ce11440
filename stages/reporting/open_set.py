"""Telling enrolled speakers from strangers."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from sidlab.stages.evaluation.detection import TARGET_PRIOR, TradeOff, trade_off
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting import cells
from sidlab.stages.reporting.cells import Snr
from sidlab.stages.reporting.document import Block
from sidlab.stages.reporting.drawing import Axis, Line, Panels, chart
from sidlab.stages.reporting.plots import extremes
from sidlab.stages.reporting.stored import snr_cell, sorted_runs
from sidlab.stages.reporting.table import Table
from sidlab.stages.types import Floats

_FALSE_ACCEPTS = ("false_accepts", "false_accepts_low", "false_accepts_high")
_IDENTIFIED = ("identified", "identified_low", "identified_high")
MEASURES = ("eer", "min_dcf", "open_set_eer", *_FALSE_ACCEPTS, *_IDENTIFIED)
_DET_PERCENTS = (0.1, 1, 5, 20, 50, 80)


def measures(tally: Tally, system: str, snr: Snr, seed: int | None = None) -> dict[str, float]:
    """NaN where there is no threshold or no stranger. Without a seed, the mean over all of them."""
    runs = [(system, each, snr) for each in (tally.seeds if seed is None else [seed])]
    rates = [
        (pairs.equal_error_rate, pairs.minimum_cost, _best_scores(tally, run, named=False).equal_error_rate)
        for run in runs
        for pairs in [tally.verification[run]]
    ]
    values: list[float] = np.mean(rates, axis=0).tolist()
    for counts in _at_threshold(tally, system, snr, seed):
        values += [counts.accuracy, *interval(counts)] if counts.utterances else [math.nan] * 3
    return dict(zip(MEASURES, values, strict=True))


def _at_threshold(tally: Tally, system: str, snr: Snr, seed: int | None) -> tuple[Counts, Counts]:
    """Counts whose "accuracies" are the strangers accepted, and the enrolled accepted and rightly named."""
    passes = [
        (each.best < each.outcome.threshold, each.rank > 1)
        for each in tally.decisions(system, [snr], seed)
        if each.outcome.threshold is not None
    ]
    return (
        tally.by_speaker((~tally.enrolled, rejected) for rejected, _ in passes),
        tally.by_speaker((tally.enrolled, rejected | misnamed) for rejected, misnamed in passes),
    )


def _best_scores(tally: Tally, run: Run, named: bool) -> TradeOff:
    """Enrolled speakers against strangers. If `named`, a wrong name is a miss at any threshold."""
    passes = tally.runs[run]
    targets = [np.where(named & (each.rank > 1), -np.inf, each.best)[tally.enrolled] for each in passes]
    return trade_off(targets, [each.best[~tally.enrolled] for each in passes])


def open_set_csv(tally: Tally) -> bytes:
    rows = []
    for system, seed, snr in sorted_runs(tally.runs):
        figures = [
            "" if math.isnan(value) else format(value, ".4f" if name == "min_dcf" else ".2f")
            for name, value in measures(tally, system, snr, seed).items()
        ]
        rows.append([system, str(seed), snr_cell(snr), *figures])
    return Table(["system", "seed", "snr", *MEASURES], rows).csv()


def open_set_blocks(tally: Tally, systems: Sequence[str], baseline: str) -> list[Block]:
    threshold_free, calibrated = [], []
    for snr in tally.snrs:
        references = _at_threshold(tally, baseline, snr, None)
        for system in systems:
            found, labels = measures(tally, system, snr), [cells.condition(snr), system]
            rates = (
                cells.number(found["eer"], ".2f"),
                cells.number(found["min_dcf"], ".3f"),
                cells.number(found["open_set_eer"], ".2f"),
            )
            threshold_free.append([*labels, *rates])
            row = list(labels)
            for names, reference, counts in zip(
                (_FALSE_ACCEPTS, _IDENTIFIED),
                references,
                _at_threshold(tally, system, snr, None),
                strict=True,
            ):
                comparable = system != baseline and reference.utterances and counts.utterances
                row.append(cells.with_interval(*(found[name] for name in names)))
                row.append(cells.difference(reference, counts) if comparable else cells.MISSING)
            calibrated.append(row)
    against = f"against {baseline}"
    return [
        Table(
            ["condition", "system", "strangers accepted", against, "enrolled and rightly named", against],
            calibrated,
            "At the threshold calibrated in training, in percent with 95% intervals: strangers' trials that "
            "were accepted, and enrolled speakers' trials that were accepted and rightly named.",
            text_columns=2,
        ),
        Table(
            ["condition", "system", "EER %", "minDCF", "open-set EER %"],
            threshold_free,
            f"EER and minDCF (target prior {TARGET_PRIOR}, equal costs) are over all test × speaker "
            "pairs. The open-set EER is that of each test's best score, enrolled speakers against "
            "strangers, whoever is named.",
            text_columns=2,
        ),
        *_pictures(tally, systems),
    ]


def _pictures(tally: Tally, systems: Sequence[str]) -> list[Block]:
    from scipy.special import ndtri

    def panels(line: Callable[[Run], Line]) -> Panels:
        return {
            cells.condition(snr): {system: line((system, tally.seeds[0], snr)) for system in systems}
            for snr in extremes(tally.snrs)
        }

    def det(run: Run) -> Line:
        curve = tally.verification[run]
        return Line(*(ndtri(np.clip(rates, 1e-6, 1 - 1e-6)) for rates in _staircase(curve)))

    def identification(run: Run) -> Line:
        false_accepts, misses = _staircase(_best_scores(tally, run, named=True))
        return Line(100 * np.append(1, false_accepts), 100 * (1 - np.append(misses[0], misses)))

    ticks = {float(ndtri(percent / 100)): f"{percent:g}" for percent in _DET_PERCENTS}
    x, y = (Axis(label, ticks, (ndtri(0.0005), ndtri(0.9))) for label in ("False accepts (%)", "Misses (%)"))
    seed = f" (seed {tally.seeds[0]})." if len(tally.seeds) > 1 else "."
    pictures: list[Block] = []
    if len(tally.trials.speakers) > 1:
        pictures.append(chart("det", f"DET curves over all test × speaker pairs{seed}", x, y, panels(det)))
    if not tally.enrolled.all():
        x, y = Axis("Strangers accepted (%)"), Axis("Accepted and rightly named (%)")
        caption = f"Identification rate against false accepts, as the threshold moves{seed}"
        pictures.append(chart("identification", caption, x, y, panels(identification)))
    return pictures


def _staircase(curve: TradeOff) -> tuple[Floats, Floats]:
    """False accepts and misses with the corners between thresholds: a slope would promise too much."""
    return np.repeat(curve.false_accepts, 2)[:-1], np.repeat(curve.misses, 2)[1:]

"""One table and one plot over all the jobs of a sweep."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sidlab.stages.evaluation.conditions import (
    MEAN,
    Columns,
    Condition,
    channel_columns,
    cleanest_first,
    columns_of,
)
from sidlab.stages.evaluation.statistics import Counts
from sidlab.stages.reporting import formatting, plots
from sidlab.stages.reporting.document import Block, Picture, bullets, latex_files, markdown_files, section
from sidlab.stages.reporting.drawing import Axis, categories, chart
from sidlab.stages.reporting.jobs import FOLD, Job, Pooled, Setting, gather, is_number, value_order
from sidlab.stages.reporting.latex import as_label
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import ACCURACY_COLUMNS, accuracy_order, read, records
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.table import Cell, Row, Table
from sidlab.stages.reporting.tuning import Tuning, tuning_blocks
from sidlab.stages.types import Floats

_AXES = {
    "protocol.enroll_seconds": "Length of each enrolment utterance (s)",
    "protocol.test_seconds": "Test length (s)",
}
_MOST_TICKS = 8

Rows = Mapping[Setting, Pooled]


def summarise(jobs: Sequence[Job], report: Report, tuning: Tuning | None = None) -> dict[str, bytes]:
    """`report` gives the sizes and names to print with."""
    swept = list(dict.fromkeys(key for job in jobs for key in job.swept))
    jobs = sorted(jobs, key=lambda job: [value_order(job.swept.get(key, "")) for key in swept])
    keys, rows = gather(jobs, swept)
    conditions = cleanest_first(each for row in rows.values() for each in row.conditions)
    columns = (channel_columns if report.layout == "channels" else columns_of)(conditions)
    style = report.style(list(dict.fromkeys(setting[-1] for setting in rows)))
    baseline_first = dict(sorted(rows.items(), key=lambda row: row[0][-1] != report.baseline))
    table = _table(keys, rows, columns, style, pooled=FOLD in swept and FOLD not in keys)

    ranges = [
        f"{key}: {', '.join(dict.fromkeys(job.swept[key] for job in jobs if key in job.swept))}"
        for key in swept
    ]
    plotted = _plots(keys, baseline_first, columns, table.caption, style) if report.figures else []
    blocks: list[Block] = [
        "# Sweep",
        *bullets([f"jobs: {len(jobs)}", *ranges]),
        *_synthetic(jobs),
        *_unequal_trials(rows),
        "Each job's own report states its split and its caveats.",
        *section("Best setting", tuning_blocks(keys, rows, tuning, style) if tuning else []),
        *section("Results", [table, *plotted]),
    ]
    synthetic = " and ".join(dict.fromkeys(kind for job in jobs for kind in job.synthetic))
    source = f"Synthetic {synthetic}." if synthetic else ""
    label = report.label or as_label(" ".join(swept))
    files = markdown_files(blocks) | latex_files(blocks, report.width_mm, label, source, report.captions)
    return files | {"accuracy.csv": _merged(jobs, swept).csv()}


def _synthetic(jobs: Sequence[Job]) -> Iterator[str]:
    for kind in "speech", "noise", "channel":
        if count := sum(kind in job.synthetic for job in jobs):
            yield f"**The {kind} is synthetic in {count} of {len(jobs)} jobs.**"


def _unequal_trials(rows: Rows) -> Iterator[str]:
    if len(sets := {row.trials for row in rows.values()}) > 1:
        yield (
            f"**The jobs have different trials** ({len(sets)} sets of speakers and test utterances), "
            "so a difference between rows may come from the trials and not from the setting."
        )


def _merged(jobs: Sequence[Job], swept: Sequence[str]) -> Table:
    # `noise=recorded` names a set of noises, which the column `noise` does not hold.
    added = {key: f"swept_{key}" if key in ACCURACY_COLUMNS else key for key in swept if key != "seed"}
    rows = [
        {column: job.swept.get(key, "") for key, column in added.items()} | row
        for job in jobs
        for row in read(job.files, "accuracy.csv", str(job), records)
    ]
    rows.sort(key=lambda row: ([value_order(row[column]) for column in added.values()], accuracy_order(row)))
    header = [*added.values(), *ACCURACY_COLUMNS]
    return Table(header, [[row[column] for column in header] for row in rows])


def _table(keys: Sequence[str], rows: Rows, columns: Columns, style: Style, pooled: bool) -> Table:
    seeded = any(len(row.runs) > 1 for row in rows.values())

    def cell(by_seed: Sequence[Counts]) -> Cell | str:
        if len(by_seed) > 1:
            return formatting.mean_and_deviation([counts.accuracy for counts in by_seed])
        return formatting.accuracy(by_seed[0]) if by_seed else formatting.MISSING

    lines: list[Row] = [
        [
            *setting,
            style.name(system),
            *([str(len(row.runs))] if seeded else []),
            *(cell(list(row.by_seed(conditions).values())) for conditions in columns.values()),
        ]
        for (*setting, system), row in rows.items()
    ]
    header: Row = [
        *(Cell(key, key.rpartition(".")[2].replace("_", " ")) for key in keys),
        "system",
        *(["seeds"] if seeded else []),
        *map(formatting.heading, columns),
    ]
    what = (
        "Accuracy in percent" + ", folds pooled" * pooled + ", mean ± standard deviation over seeds" * seeded
    )
    caption = f"{what}." if seeded else f"{what}, with 95% intervals."
    return Table(header, lines, caption, len(keys) + 1, "sweep", f"{what}.")


def _point(row: Pooled, conditions: Sequence[Condition]) -> plots.Point:
    by_seed = list(row.by_seed(conditions).values())
    if len(by_seed) < 2:
        return plots.point(by_seed[0]) if by_seed else plots.NO_POINT
    accuracies = [counts.accuracy for counts in by_seed]
    mean, deviation = float(np.mean(accuracies)), float(np.std(accuracies, ddof=1))
    return mean, (mean - deviation, mean + deviation)


def _plots(keys: Sequence[str], rows: Rows, columns: Columns, caption: str, style: Style) -> list[Picture]:
    """One key along x, a panel for each condition, and a line for each system at the other keys' values."""
    values = {key: sorted({setting[i] for setting in rows}, key=value_order) for i, key in enumerate(keys)}
    varied = [key for key in keys if len(values[key]) > 1]
    conditions = cleanest_first(each for pooled in columns.values() for each in pooled)
    if not varied:
        systems = {setting[-1]: row for setting, row in rows.items()}
        return plots.against_conditions(
            "sweep",
            caption,
            conditions,
            list(systems),
            lambda name, which: _point(systems[name], which),
            style,
        )

    along = max(varied, key=lambda key: (key in _AXES, all(map(is_number, values[key])), len(values[key])))
    axis, place = _axis(_AXES.get(along, along), values[along])
    series: dict[str, dict[float, Pooled]] = defaultdict(dict)
    for (*setting, system), row in rows.items():
        chosen = dict(zip(keys, setting, strict=True))
        others = [f"{key}={chosen[key]}" for key in varied if key != along]
        label = ", ".join([style.name(system), *others]) if others else system
        series[label][place(chosen[along])] = row

    # The table has every condition. Three panels make one figure.
    shown: Columns = {name: pooled for name, pooled in columns.items() if len(pooled) == 1}
    if len(shown) > 3:
        means = {name: pooled for name, pooled in columns.items() if len(pooled) > 1}
        ends = {str(each): (each,) for each in plots.extremes(conditions)}
        shown = ends | means if MEAN in means or len(means) == 1 else shown
    panels = {
        name: {
            label: plots.through(sorted(points), [_point(points[x], pooled) for x in sorted(points)])
            for label, points in series.items()
        }
        for name, pooled in shown.items()
    }
    return chart("sweep", caption, axis, plots.ACCURACY, panels, replace(style, systems=list(series)))


def _axis(label: str, values: Sequence[str]) -> tuple[Axis, Callable[[str], float]]:
    """Numbers to scale, logarithmic where that spreads a wide range better; anything else in order."""
    numbers = np.array([float(value) for value in values if is_number(value)])
    unlimited = list(values[len(numbers) :]) == ["null"]  # a limit that is lifted, as on a length
    if len(numbers) + unlimited < len(values) or len(set(numbers)) < max(2, len(numbers)):
        return categories(label, values), values.index
    log = bool(0 < numbers[0] <= numbers[-1] / 8 and _unevenness(np.log(numbers)) < _unevenness(numbers))
    scaled = np.log(numbers) if log else numbers
    step = (scaled[-1] - scaled[0]) / (len(scaled) - 1)
    scaled = np.append(scaled, [scaled[-1] + step] * unlimited)
    places = dict(zip(values, scaled.tolist(), strict=True))
    span, ticks = scaled[-1] - scaled[0], dict[float, str]()
    for value, x in places.items():
        if not ticks or x - max(ticks) >= span / (_MOST_TICKS + 1):
            ticks[x] = "all" if value == "null" and label in _AXES.values() else value
    limits = scaled[0] - 0.06 * span, scaled[-1] + 0.06 * span
    return Axis(label + ", log scale" * log, ticks, limits), places.__getitem__


def _unevenness(places: Floats) -> float:
    gaps = np.diff(places)
    return round(float(gaps.max() / gaps.min()), 6)

"""One table and one plot over all the jobs of a sweep."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.statistics import Counts, interval, pool
from sidlab.stages.reporting import cells
from sidlab.stages.reporting.cells import Snr
from sidlab.stages.reporting.document import Picture, bullets, document_files
from sidlab.stages.reporting.drawing import Line, chart, steps
from sidlab.stages.reporting.plots import ACCURACY, snr_axis
from sidlab.stages.reporting.report import SYNTHETIC
from sidlab.stages.reporting.stored import ACCURACY_COLUMNS, accuracy_order, read, read_runs
from sidlab.stages.reporting.table import Table

Job = tuple[Mapping[str, str], Mapping[str, bytes]]  # the swept keys' values as typed, and the result files
Setting = tuple[str, ...]  # a value for each key, and then the system
Seeds = Mapping[int, Mapping[Snr, Counts]]

_WITHIN_RESULTS = ("seed", "noise.snr")  # results carry these themselves, so their jobs join in one row
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def summarise(jobs: Sequence[Job]) -> dict[str, bytes]:
    if not jobs:
        raise SidlabError("No job of the sweep finished, so there is nothing to merge: see the jobs' errors.")
    swept = list(dict.fromkeys(key for values, _ in jobs for key in values))
    jobs = sorted(jobs, key=lambda job: [_value_order(job[0].get(key, "")) for key in swept])
    keys = [key for key in swept if key not in _WITHIN_RESULTS]

    found: dict[Setting, dict[int, dict[Snr, Counts]]] = defaultdict(lambda: defaultdict(dict))
    for values, files in jobs:
        for (system, seed, snr), run in read_runs(files, _job_name(values)).items():
            found[*(values.get(key, "") for key in keys), system][seed][snr] = run.counts
    snrs = cells.cleanest_first(
        snr for seeds in found.values() for counts in seeds.values() for snr in counts
    )

    seeded = any(len(seeds) > 1 for seeds in found.values())
    spread = "mean ± standard deviation over seeds" if seeded else "with 95% intervals"
    columns = cells.conditions(snrs)
    rows = [
        [
            *setting,
            *([str(len(seeds))] if seeded else []),
            *(_cell(_by_seed(seeds, pooled)) for pooled in columns.values()),
        ]
        for setting, seeds in found.items()
    ]
    header = [*keys, "system", *(["seeds"] if seeded else []), *columns]
    caption = f"Accuracy in percent, {spread}."
    ranges = [
        f"{key}: {', '.join(dict.fromkeys(values[key] for values, _ in jobs if key in values))}"
        for key in swept
    ]
    blocks = [
        "# Sweep",
        *bullets([f"jobs: {len(jobs)}", *ranges]),
        *_synthetic(jobs),
        "Each job's own report states its split and its caveats.",
        Table(header, rows, caption, text_columns=len(keys) + 1),
        _over_keys(found, keys, snrs, caption) if keys else _over_snr(found, snrs, caption),
    ]
    return {"accuracy.csv": _merged(jobs, swept).csv()} | document_files(blocks)


def _value_order(value: str) -> tuple[bool, float, str]:
    return (False, float(value), value) if _NUMBER.fullmatch(value) else (True, 0, value)


def _job_name(values: Mapping[str, str]) -> str:
    return " ".join(["the job", *(f"{key}={value}" for key, value in values.items())])


def _synthetic(jobs: Sequence[Job]) -> Iterator[str]:
    for kind, statement in SYNTHETIC.items():
        if count := sum(statement.encode() in files.get("report.md", b"") for _, files in jobs):
            yield f"**The {kind} is synthetic in {count} of {len(jobs)} jobs.**"


def _merged(jobs: Sequence[Job], swept: Sequence[str]) -> Table:
    # `noise=recorded` names a set of noises, which the column `noise` does not hold.
    added = {key: f"swept_{key}" if key in ACCURACY_COLUMNS else key for key in swept if key != "seed"}
    rows = [
        {column: values.get(key, "") for key, column in added.items()} | row
        for values, files in jobs
        for row in read(
            files, "accuracy.csv", _job_name(values), lambda content: Table.from_csv(content).records()
        )
    ]
    rows.sort(key=lambda row: ([_value_order(row[column]) for column in added.values()], accuracy_order(row)))
    header = [*added.values(), *ACCURACY_COLUMNS]
    return Table(header, [[row[column] for column in header] for row in rows])


def _by_seed(seeds: Seeds, snrs: Sequence[Snr]) -> list[Counts]:
    """Only the seeds that ran at all these SNRs, since a failed job must not tilt a mean."""
    return [pool(counts[snr] for snr in snrs) for counts in seeds.values() if counts.keys() >= set(snrs)]


def _cell(by_seed: Sequence[Counts]) -> str:
    if len(by_seed) > 1:
        return cells.mean_and_spread([counts.accuracy for counts in by_seed])
    return cells.accuracy(by_seed[0]) if by_seed else cells.MISSING


def _line(points: Mapping[float, Sequence[Counts]]) -> Line:
    x, y, bars = [], [], []
    for place, by_seed in sorted(points.items()):
        if accuracies := [counts.accuracy for counts in by_seed]:
            x.append(place)
            y.append(mean := float(np.mean(accuracies)))
            if len(accuracies) > 1:
                deviation = float(np.std(accuracies, ddof=1))
                bars.append((mean - deviation, mean + deviation))
            else:
                bars.append(interval(by_seed[0]))
    return Line(x, y, bars)


def _over_snr(found: Mapping[Setting, Seeds], snrs: Sequence[Snr], caption: str) -> Picture:
    axis, places = snr_axis(snrs)
    lines = {
        system: _line({place: _by_seed(seeds, [snr]) for snr, place in zip(snrs, places, strict=True)})
        for (system,), seeds in found.items()
    }
    return chart("sweep", caption, axis, ACCURACY, {"": lines})


def _over_keys(
    found: Mapping[Setting, Seeds], keys: Sequence[str], snrs: Sequence[Snr], caption: str
) -> Picture:
    """One key along x, a panel for each condition, and a line for each system at the other keys' values."""
    values = [sorted({setting[index] for setting in found}, key=_value_order) for index in range(len(keys))]
    along = max(range(len(keys)), key=lambda i: (all(map(_NUMBER.fullmatch, values[i])), len(values[i])))
    series: dict[str, dict[float, Seeds]] = defaultdict(dict)
    for (*setting, system), seeds in found.items():
        others = [f"{key}={value}" for key, value in zip(keys, setting, strict=True) if key != keys[along]]
        series[", ".join([system, *others])][values[along].index(setting[along])] = seeds
    panels = {
        cells.condition(snr): {
            label: _line({place: _by_seed(seeds, [snr]) for place, seeds in points.items()})
            for label, points in series.items()
        }
        for snr in snrs
    }
    return chart("sweep", caption, steps(keys[along], values[along]), ACCURACY, panels)

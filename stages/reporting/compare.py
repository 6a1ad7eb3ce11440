"""What differs between two result folders, and whether it is more than chance."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from sidlab.stages.evaluation.results import Trials
from sidlab.stages.evaluation.statistics import SIGNIFICANCE, paired_p, pool
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting import cells
from sidlab.stages.reporting.cells import MISSING, Snr
from sidlab.stages.reporting.document import Block, bullets, markdown, section
from sidlab.stages.reporting.outside import read_outcomes
from sidlab.stages.reporting.stored import StoredRun, parse_snr, read, read_runs, stored_tables
from sidlab.stages.reporting.table import Table

Files = Mapping[str, bytes]
Runs = Mapping[Run, StoredRun]


def outside_results(path: Path, trials: Trials) -> dict[str, bytes]:
    """The result tables of another toolkit's scores on our trials, as a system named after the file."""
    return stored_tables(Tally(trials, read_outcomes(path, trials)))


def compare(a: Files, b: Files, names: tuple[str, str]) -> str:
    sides = (a, names[0]), (b, names[1])
    runs = [read_runs(*side) for side in sides]

    def changes(file: str, parse: Callable[[bytes], Any], caption: str = "") -> list[Block]:
        if file not in a or file not in b:
            return [f"Only {side} has a {file}." for side, files in (("A", a), ("B", b)) if file in files]
        before, after = (dict(_flatten(read(files, file, name, parse))) for files, name in sides)
        rows = [(key, before.get(key, MISSING), after.get(key, MISSING)) for key in before | after]
        changed = sorted(row for row in rows if row[1] != row[2])
        return [Table(["key", "A", "B"], changed, caption, text_columns=3) if changed else "No change."]

    return markdown(
        [
            "# Comparison",
            *bullets([f"A: {names[0]}", f"B: {names[1]}"]),
            *section("Config", changes("config.yaml", yaml.safe_load)),
            *section("Provenance", changes("provenance.json", json.loads)),
            *section("Accuracy", _accuracy(*runs)),
            *section("Open set", changes("open_set.csv", _open_set, "These changes are not tested.")),
        ]
    )


def _flatten(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if isinstance(value, dict) and value:
        for name, item in value.items():
            yield from _flatten(item, f"{key}.{name}" if key else str(name))
    else:
        yield key, _text(value)


def _text(value: Any) -> str:
    """As it would be typed in an override. 10 and 10.0 are one value."""
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _open_set(content: bytes) -> dict[str, str]:
    return {
        f"{row['system']}, seed {row['seed']}, {cells.condition(parse_snr(row['snr']))}: {measure}": row[
            measure
        ]
        for row in Table.from_csv(content).records()
        for measure in ("eer", "min_dcf", "open_set_eer", "false_accepts", "identified")
    }


def _accuracy(a: Runs, b: Runs) -> list[Block]:
    systems_a, systems_b = (sorted({system for system, _, _ in runs}) for runs in (a, b))
    snrs_a, snrs_b = ({snr for _, _, snr in runs} for runs in (a, b))
    snrs = snrs_a & snrs_b
    if not snrs:
        return ["A and B have no condition in common: run both at one noise.snr, or on clean speech."]
    same_systems = [(system, system) for system in systems_a if system in systems_b]
    paired = len({run.tests for runs in (a, b) for run in runs.values()}) == 1

    rows, unchanged = [], 0
    for pair, (name, pooled) in product(
        same_systems or product(systems_a, systems_b), cells.conditions(snrs).items()
    ):
        before, after = (
            pool(run.counts for run in _select(runs, pooled, system))
            for runs, system in zip((a, b), pair, strict=True)
        )
        if paired and same_systems and (before.errors * after.trials == after.errors * before.trials).all():
            unchanged += 1
            continue
        row = [pair[0]] if same_systems else list(pair)
        row += [name, f"{before.accuracy:.1f}", f"{after.accuracy:.1f}", cells.change(before, after)]
        if paired:
            p = paired_p(before, after)
            row += [cells.p_value(p), "yes" if p < SIGNIFICANCE else "no"]
        rows.append(row)

    notes = []
    if not paired:
        notes.append(
            "The trials differ (other speakers or test utterances), so no paired test is made. "
            "Run both with one corpus and protocol to get one."
        )
    elif rows:
        notes.append(
            f"Significant means p < {SIGNIFICANCE} in a paired test that resamples speakers, not corrected "
            "for the number of rows. It does not cover the variation between seeds."
        )
    if paired and len({frozenset(run.noises for run in _select(runs, list(snrs))) for runs in (a, b)}) > 1:
        notes.append("The tests are the same utterances but in other noises, which is part of any change.")
    seeds_a, seeds_b = (sorted({seed for _, seed, _ in runs}) for runs in (a, b))
    if seeds_a != seeds_b or len(seeds_a) > 1:
        notes.append(f"Accuracies are means over seeds: {seeds_a} in A and {seeds_b} in B.")
    if unchanged:
        total = unchanged + len(rows)
        notes.append(f"Not shown: {unchanged} of {total} comparisons, where no speaker's errors changed.")
    for side, systems, own_snrs in ("A", systems_a, snrs_a), ("B", systems_b, snrs_b):
        alone = [system for system in systems if same_systems and (system, system) not in same_systems]
        if alone := alone + [cells.condition(snr) for snr in cells.cleanest_first(own_snrs - snrs)]:
            notes.append(f"Only in {side}: {', '.join(alone)}.")

    labels = ["system", "condition"] if same_systems else ["system in A", "system in B", "condition"]
    header = [*labels, "A %", "B %", "change", *(["p", "significant"] if paired else [])]
    return [Table(header, rows, text_columns=len(labels)) if rows else "No change.", *bullets(notes)]


def _select(runs: Runs, snrs: Sequence[Snr], system: str | None = None) -> list[StoredRun]:
    return [run for (name, _, snr), run in runs.items() if snr in snrs and system in (name, None)]

"""What differs between two result folders, and whether it is more than chance."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from sidlab.stages.evaluation.conditions import Condition, cleanest_first, columns_of
from sidlab.stages.evaluation.results import Trials
from sidlab.stages.evaluation.statistics import SIGNIFICANCE, Counts, average, paired_p, pool
from sidlab.stages.evaluation.tally import Run, Tally
from sidlab.stages.reporting import formatting, verification_csv
from sidlab.stages.reporting.document import Block, bullets, markdown, section
from sidlab.stages.reporting.formatting import MISSING
from sidlab.stages.reporting.outside import read_outcomes
from sidlab.stages.reporting.stored import (
    StoredRun,
    condition_of,
    read,
    read_runs,
    records,
    require_known_format,
    stored_tables,
)
from sidlab.stages.reporting.table import Table

Files = Mapping[str, bytes]
Runs = Mapping[Run, StoredRun]
Match = tuple[Sequence[Condition], Sequence[Condition]]  # what one row averages, in A and in B


def outside_results(path: Path, trials: Trials) -> dict[str, bytes]:
    """The result tables of another toolkit's scores on our trials, as a system named after the file."""
    return stored_tables(Tally(trials, read_outcomes(path.stem, path, trials)))


def compare(a: Files, b: Files, names: tuple[str, str]) -> str:
    sides = (a, names[0]), (b, names[1])
    if verification_csv.FILE in {*a, *b}:
        for side in sides:
            require_known_format(*side)
        figures = section("Verification", verification_csv.changes(a, b, names))
    else:
        figures = section("Accuracy", _accuracy(*(read_runs(*side) for side in sides)))

    def changes(file: str, parse: Callable[[bytes], Any], caption: str = "") -> list[Block]:
        if file not in a or file not in b:
            return [f"Only {side} has a {file}." for side, files in (("A", a), ("B", b)) if file in files]
        trees = [read(files, file, name, parse) for files, name in sides]
        before, after = (dict(_flatten(_abridged(*pair))) for pair in (trees, trees[::-1]))
        rows = [(key, before.get(key, MISSING), after.get(key, MISSING)) for key in before | after]
        changed = sorted(row for row in rows if row[1] != row[2])
        return [Table(["key", "A", "B"], changed, caption, text_columns=3) if changed else "No change."]

    return markdown(
        [
            "# Comparison",
            *bullets([f"A: {names[0]}", f"B: {names[1]}"]),
            *section("Config", changes("config.yaml", yaml.safe_load)),
            *section("Provenance", changes("provenance.json", json.loads)),
            *figures,
            *section("Open set", changes("open_set.csv", _open_set, "These changes are not tested.")),
        ]
    )


def _abridged(own: Any, other: Any) -> Any:
    """Without what would bury a change: the list of files, and the keys of a system that one side lacks."""
    if not isinstance(own, dict) or not isinstance(other, dict):
        return own
    kept = {key: value for key, value in own.items() if key != "files"}
    if isinstance(own.get("system"), dict) and isinstance(other.get("system"), dict):
        kept["system"] = {
            name: keys if name in other["system"] else "defined" for name, keys in own["system"].items()
        }
    return kept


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
        f"{row['system']}, seed {row['seed']}, {condition_of(row)}: {measure}": row[measure]
        for row in records(content)
        for measure in ("eer", "min_dcf", "open_set_eer", "false_accepts", "identified")
    }


def _matches(a: set[Condition], b: set[Condition]) -> dict[str, Match]:
    """Equal conditions; and where a side has one channel, that against each other channel at the same SNR."""
    matches: dict[str, Match] = {name: (shared, shared) for name, shared in columns_of(a & b).items()}
    channels = [list(dict.fromkeys(channel for channel, _ in cleanest_first(side))) for side in (a, b)]
    for first, second in product(*channels) if 1 in map(len, channels) else ():
        snrs = [snr for channel, snr in a if channel == first != second and (second, snr) in b]
        before, after = (columns_of(Condition(channel, snr) for snr in snrs) for channel in (first, second))
        for name, other in zip(before, after, strict=True):
            matches[f"{name} in A; {other} in B"] = before[name], after[other]
    return matches


def _accuracy(a: Runs, b: Runs) -> list[Block]:
    systems_a, systems_b = (sorted({system for system, _, _ in runs}) for runs in (a, b))
    conditions_a, conditions_b = ({condition for _, _, condition in runs} for runs in (a, b))
    matches = _matches(conditions_a, conditions_b)
    if not matches:
        return ["A and B have no condition in common: run both at one noise.snr, or on clean speech."]
    used_a, used_b = ({each for match in matches.values() for each in match[side]} for side in (0, 1))
    same_systems = [(system, system) for system in systems_a if system in systems_b]
    paired = len({run.tests for runs in (a, b) for run in runs.values()}) == 1

    rows, unchanged = [], 0
    for pair, (name, match) in product(same_systems or product(systems_a, systems_b), matches.items()):
        before, after = _mean(a, pair[0], match[0]), _mean(b, pair[1], match[1])
        if before is None or after is None:  # an outside system may lack a condition
            continue
        if paired and same_systems and (before.errors * after.trials == after.errors * before.trials).all():
            unchanged += 1
            continue
        row = [pair[0]] if same_systems else list(pair)
        row += [name, f"{before.accuracy:.1f}", f"{after.accuracy:.1f}", formatting.change(before, after)]
        if paired:
            p = paired_p(before, after)
            row += [formatting.p_value(p), "yes" if p < SIGNIFICANCE else "no"]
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
    if paired and _noises(a, used_a) != _noises(b, used_b):
        notes.append("The tests are the same utterances but in other noises, which is part of any change.")
    seeds_a, seeds_b = (sorted({seed for _, seed, _ in runs}) for runs in (a, b))
    if seeds_a != seeds_b or len(seeds_a) > 1:
        notes.append(f"Accuracies are means over seeds: {seeds_a} in A and {seeds_b} in B.")
    if unchanged:
        total = unchanged + len(rows)
        notes.append(f"Not shown: {unchanged} of {total} comparisons, where no speaker's errors changed.")
    for side, systems, unmatched in (
        ("A", systems_a, conditions_a - used_a),
        ("B", systems_b, conditions_b - used_b),
    ):
        alone = [system for system in systems if same_systems and (system, system) not in same_systems]
        if alone := alone + list(map(str, cleanest_first(unmatched))):
            notes.append(f"Only in {side}: {'; '.join(alone)}.")

    labels = ["system", "condition"] if same_systems else ["system in A", "system in B", "condition"]
    header = [*labels, "A %", "B %", "change", *(["p", "significant"] if paired else [])]
    return [Table(header, rows, text_columns=len(labels)) if rows else "No change.", *bullets(notes)]


def _mean(runs: Runs, system: str, conditions: Sequence[Condition]) -> Counts | None:
    by_condition = [
        [run.counts for (name, _, each), run in runs.items() if (name, each) == (system, condition)]
        for condition in conditions
    ]
    return average(list(map(pool, by_condition))) if all(by_condition) else None


def _noises(runs: Runs, conditions: set[Condition]) -> set[str]:
    return {run.noises for (_, _, condition), run in runs.items() if condition in conditions}

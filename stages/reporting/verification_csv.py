"""verification.csv, the stored table of a trial list: comparing two, and merging a sweep's."""

from collections.abc import Mapping, Sequence

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition
from sidlab.stages.reporting.document import Block, bullets, markdown_files, section
from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.jobs import Job
from sidlab.stages.reporting.stored import condition_of, read, records
from sidlab.stages.reporting.table import Table

FILE = "verification.csv"
FORMS = {"eer": ".3f", "min_dcf": ".4f"}
COLUMNS = (
    *("system", "seed", "channel", "snr"),
    *("eer", "eer_low", "eer_high", "min_dcf"),
    *("targets", "nontargets", "list"),
)

_Rows = dict[tuple[str, str, Condition], tuple[list[float], str]]  # the figures, and the list's fingerprint


def _parse(content: bytes) -> _Rows:
    return {
        (row["system"], row["seed"], condition_of(row)): ([float(row[name]) for name in FORMS], row["list"])
        for row in records(content)
    }


def changes(a: Mapping[str, bytes], b: Mapping[str, bytes], names: tuple[str, str]) -> list[Block]:
    if FILE not in a or FILE not in b:
        raise SidlabError(
            f"Only {names[FILE in b]} is of a trial list. Run both with protocol=trials, or neither."
        )
    before, after = read(a, FILE, names[0], _parse), read(b, FILE, names[1], _parse)
    pairs = [(run, run) for run in before if run in after]
    pairs = pairs or [(one, other) for one in before for other in after if one[2] == other[2]]
    pairs = pairs or [(one, other) for one in before for other in after if one[:2] == other[:2]]
    rows = []
    for one, other in pairs:
        if one != other or before[one][0] != after[other][0]:
            row = [" → ".join(dict.fromkeys(map(str, both))) for both in zip(one, other, strict=True)]
            for old, new, form in zip(before[one][0], after[other][0], FORMS.values(), strict=True):
                row += [format(old, form), format(new, form), format(new - old, f"+z{form}")]
            rows.append(row)
    notes = ["These changes are not tested. For a paired interval, give A's scores to B as report.outside."]
    notes = notes if rows else []
    if len({listed for side in (before, after) for _, listed in side.values()}) > 1:
        notes = ["The trial lists differ, which is part of any change."]
    for side, name, own in (0, "A", before), (1, "B", after):
        if alone := [run for run in own if run not in {pair[side] for pair in pairs}]:
            listed = "; ".join(f"{system}, seed {seed}, {condition}" for system, seed, condition in alone)
            notes.append(f"Only in {name}: {listed}.")
    figures = [each for name in ("EER %", "minDCF") for each in (f"{name} in A", f"{name} in B", "change")]
    table = Table(["system", "seed", "condition", *figures], rows, text_columns=3)
    return [table if rows else "No change." if pairs else "They have no run in common.", *bullets(notes)]


def merged(jobs: Sequence[Job], title: str) -> dict[str, bytes]:
    """A sweep's table, with a column for each swept key."""
    if not all(FILE in job.files for job in jobs):
        raise SidlabError(
            "A trial list has no accuracy to merge with the other jobs'. See each job's folder."
        )
    keys = list(jobs[0].swept)
    rows = [([job.swept[key] for key in keys], row) for job in jobs for row in records(job.files[FILE])]
    header = [f"swept_{key}" if key in COLUMNS else key for key in keys]
    whole = Table([*header, *COLUMNS], [[*swept, *(row[name] for name in COLUMNS)] for swept, row in rows])
    shown = Table(
        [*keys, "system", "seed", "condition", "EER %", "minDCF"],
        [
            [*swept, row["system"], row["seed"], str(condition_of(row)), row["eer"], row["min_dcf"]]
            for swept, row in rows
        ],
        f"EER and minDCF over the listed trials. {FILE} has the EER's intervals.",
        len(keys) + 3,
    )
    synthetic = " and ".join(dict.fromkeys(kind for job in jobs for kind in job.synthetic))
    opening = [f"# {to_markdown(title)}", f"**Synthetic {synthetic}.**" if synthetic else ""]
    return {FILE: whole.csv()} | markdown_files([*opening, *section("Results", [shown])])

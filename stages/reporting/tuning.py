"""The best setting of a sweep on held-out folds, tested against the default."""

import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sidlab.stages.evaluation.conditions import Condition, cleanest_first
from sidlab.stages.evaluation.statistics import Counts, paired_p, pool
from sidlab.stages.reporting import formatting
from sidlab.stages.reporting.document import Block
from sidlab.stages.reporting.escaping import one_line
from sidlab.stages.reporting.jobs import FOLD, WITHIN_A_ROW, Pooled, Setting
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.table import Row, Table

_OF_THE_TEST = ("corpus", "protocol", "noise", "channel", "pauses", "experiment", "systems", "report")


@dataclass(frozen=True)
class Tuning:
    default: Mapping[str, str]  # each tuned key's value, as in the jobs that ran the default
    on_the_test: Sequence[str]  # the overrides that run the experiment on its test, less the tuned ones
    typed: Mapping[tuple[str, str], str]  # the override that gives a key a value
    folds: Sequence[str]


def is_tuned(key: str) -> bool:
    """Whether the key sets a system, as against choosing the systems or what they are tested on."""
    return key not in (*WITHIN_A_ROW, "system") and key.partition(".")[0] not in _OF_THE_TEST


def tuning_blocks(
    keys: Sequence[str], rows: Mapping[Setting, Pooled], tuning: Tuning, style: Style
) -> list[Block]:
    conditions = cleanest_first(each for row in rows.values() for each in row.conditions)
    tuned, fixed = [key for key in keys if is_tuned(key)], [key for key in keys if not is_tuned(key)]
    default = tuple(tuning.default[key] for key in tuned)
    rivals: dict[Setting, dict[Setting, Pooled]] = defaultdict(dict)
    for (*setting, system), row in rows.items():
        values = dict(zip(keys, setting, strict=True))
        rivals[*(values[key] for key in fixed), system][tuple(values[key] for key in tuned)] = row

    table: list[Row] = []
    commands = []
    for (*setting, system), candidates in rivals.items():
        counts = _comparable(candidates, default, conditions)
        if default not in counts:
            continue
        best = max(counts, key=lambda values: (counts[values].accuracy, values == default))
        test = [formatting.MISSING] * 2
        if best != default:
            pair = counts[default], counts[best]
            test = [formatting.change(*pair), formatting.p_value(paired_p(*pair))]
        choice = " ".join(map("{}={}".format, tuned, best)) + " (the default)" * (best == default)
        accuracies = (formatting.number(counts[values].accuracy) for values in (best, default))
        table.append([*setting, style.name(system), choice, *accuracies, *test])
        pairs = zip((*fixed, *tuned), (*setting, *best), strict=True)
        chosen = [tuning.typed[pair] for pair in pairs if pair in tuning.typed]
        commands.append(shlex.join(["sidlab", "run", *map(one_line, [*tuning.on_the_test, *chosen])]))
    if not table:
        return ["No setting is named the best, since a job of the default setting failed."]

    over = f"folds {', '.join(tuning.folds)} pooled" if len(tuning.folds) > 1 else f"fold {tuning.folds[0]}"
    caption = (
        f"The best setting by mean accuracy over {'; '.join(map(str, conditions))} ({over}), with a paired "
        "test against the default. The best of many is optimistic, and so is its p-value."
    )
    header = [*fixed, "system", "best setting", "best %", "default %", "change", "p"]
    return [
        "To run it on the test:",
        "\n".join(f"    {command}" for command in dict.fromkeys(commands)),
        "" if len(tuning.folds) > 1 else f"More folds give a surer choice: add `{FOLD}=1,2,3,4,5`.",
        Table(header, table, caption, len(fixed) + 2, "tuning"),
    ]


def _comparable(
    candidates: Mapping[Setting, Pooled], default: Setting, conditions: Sequence[Condition]
) -> dict[Setting, Counts]:
    """The settings that ran on all the default's trials, with all its seeds."""
    by_seed = {values: row.by_seed(conditions) for values, row in candidates.items()}
    if not by_seed.get(default):
        return {}
    return {
        values: pool(by_seed[values].values())
        for values, row in candidates.items()
        if row.trials == candidates[default].trials and by_seed[values].keys() == by_seed[default].keys()
    }

"""A trial list's labels and scores in Kaldi's three columns, written and read."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from sidlab.stages.corpora.trial_lists import Ids, Trial
from sidlab.stages.reporting.kaldi import field
from sidlab.stages.reporting.notation import as_number
from sidlab.stages.reporting.score_files import Problems, fields_of, refuse_mismatch
from sidlab.stages.types import Floats

_NEEDS = "It needs a line `model test score`, with a finite score, for each listed trial."


def labels_text(trials: Sequence[Trial]) -> bytes:
    return _text(trials, ("target" if trial.target else "nontarget" for trial in trials))


def scores_text(trials: Sequence[Trial], scores: Floats) -> bytes:
    return _text(trials, (f"{score:.9g}" for score in scores.tolist()))


def _text(trials: Sequence[Trial], values: Iterable[str]) -> bytes:
    """Ids stay as the list spells them, unless white space would add a column."""
    spelt = cache(lambda name: field(name) if len(name.split()) > 1 else name)
    lines = zip(trials, values, strict=True)
    return "".join(f"{spelt(model)} {spelt(test)} {value}\n" for (model, test, _), value in lines).encode()


def read_listed_scores(path: Path, trials: Sequence[Trial]) -> Floats:
    """In the order of the list. Scores of other pairs are passed over."""
    model_of = cache(Ids({trial.model: trial.model for trial in trials}).get)
    test_of = cache(Ids({trial.test: trial.test for trial in trials}).get)
    problems: Problems = defaultdict(list)
    scores: dict[tuple[str | None, str | None], float] = {trial[:2]: math.nan for trial in trials}
    for fields in fields_of(path):
        if len(fields) != 3 or not math.isfinite(score := as_number(fields[2])):
            problems["lines that are not a model, a test and a finite number"].append(" ".join(fields))
        elif (pair := (model_of(fields[0]), test_of(fields[1]))) in scores:
            if not math.isnan(scores[pair]) and not math.isclose(scores[pair], score, abs_tol=1e-4):
                problems["trials with two scores"].append(" ".join(fields[:2]))
            scores[pair] = score
    if missing := [f"{model} {test}" for (model, test), score in scores.items() if math.isnan(score)]:
        problems["missing trials"] = missing
    refuse_mismatch(path, _NEEDS, problems)
    return np.array([scores[trial[:2]] for trial in trials])

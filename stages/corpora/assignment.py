"""Dividing one speaker's utterances among the roles."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from sidlab.stages.corpora.manifest import ROLES, Role, Utterance
from sidlab.stages.corpora.sessions import by_session, sessions_by_name
from sidlab.stages.types import Count, Natural

Assignment = dict[Role, list[Utterance]]  # one speaker's utterances, with every role present


@dataclass(frozen=True)
class Counts:
    """Utterances of each speaker, assigned in this order."""

    enroll: Count = 5
    refine: Natural = 0  # beyond the enrolment utterances, which refinement also sees
    validate: Natural = 0
    test: Count = 5

    @property
    def training(self) -> dict[Role, int]:
        return {"enroll": self.enroll, "refine": self.refine, "validate": self.validate}

    @property
    def training_total(self) -> int:
        return self.enroll + self.refine + self.validate


def unassigned() -> Assignment:
    return {role: [] for role in ROLES}


def in_order(spoken: list[Utterance], counts: Counts, standard: Counts, fixed_tests: bool) -> Assignment:
    """Tests lie where the `standard` counts put them, so that more or less enrolment does not move them.

    With `fixed_tests` their number is the standard's too. Otherwise they compete with training by `counts`.
    """
    sizing = standard if fixed_tests else counts
    sessions = list(by_session(spoken).values())
    if len(sessions) == 1:
        size = _shares(len(spoken), sizing.training | {"test": sizing.test})["test"]
        usual = _shares(len(spoken), standard.training | {"test": standard.test})
        start = min(sum(usual.values()) - usual["test"], len(spoken) - size)
        tests = spoken[start : start + size]
        return _training(spoken[:start] + spoken[start + size :], counts) | {"test": tests}

    def filled(start: int, wanted: Counts) -> float:
        return min(1, start / wanted.training_total, (len(spoken) - start) / counts.test)

    spoken = [one for session in sessions for one in session]
    starts = accumulate(map(len, sessions))
    start = max(starts, key=lambda at: (filled(at, sizing), filled(at, standard)))  # the earliest of the best
    tests = spoken[start : start + counts.test]
    later = [one for one in spoken[start + len(tests) :] if one.session != tests[-1].session]
    extra = max(0, counts.training_total - standard.training_total)
    return _training(spoken[:start] + later[:extra], counts) | {"test": tests}


def across_sessions(spoken: list[Utterance], counts: Counts) -> Assignment:
    """Train on the first session, and test on the start of every other."""
    first, *others = sessions_by_name(spoken)
    return _training(first, counts) | {"test": [one for session in others for one in session[: counts.test]]}


def with_fold_as_test(assignment: Assignment, fold: int, folds: int) -> Assignment:
    folds = min(folds, len(assignment["enroll"]))
    held = assignment["enroll"][(fold - 1) % folds :: folds] if folds > 1 else []
    return {role: without(utterances, held) for role, utterances in assignment.items()} | {"test": held}


def without(utterances: list[Utterance], others: Iterable[Utterance]) -> list[Utterance]:
    """Compared by clip, since a list may name one file in two roles."""
    clips = {one.audio for one in others}
    return [one for one in utterances if one.audio not in clips]


def spread(speakers: Sequence[str], count: int) -> list[str]:
    """Evenly spaced picks: a fifth is the 5th, 10th ... In order of sex, they keep the sexes' balance."""
    count = min(count, len(speakers))
    return [speakers[pick * len(speakers) // count - 1] for pick in range(1, count + 1)]


def _training(spoken: list[Utterance], counts: Counts) -> Assignment:
    rest = iter(spoken)
    shares = _shares(len(spoken), counts.training)
    return unassigned() | {role: list(islice(rest, shares[role])) for role in counts.training}


def _shares(available: int, wanted: dict[Role, int]) -> Counter[Role]:
    """With too few: one each, the most needed first; then to the role furthest below its proportion."""
    if available >= sum(wanted.values()):
        return Counter(wanted)
    by_need: list[Role] = ["enroll", "test", "validate", "refine"]
    claims = [
        (turn / wanted[role], role) for role in by_need for turn in range(min(available, wanted.get(role, 0)))
    ]
    return Counter(role for _, role in sorted(claims, key=lambda claim: claim[0])[:available])

"""The rules that give each utterance its role. Every protocol is one setting of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import get_args

from sidlab.stages.corpora.description import describe
from sidlab.stages.corpora.manifest import Corpus, Role, Split, Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.types import Count, Fraction, Natural

Assignment = dict[Role, list[Utterance]]  # one speaker's utterances, by role
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Protocol:
    # Utterances of each speaker, dealt in this order. A speaker with fewer gets the same proportions.
    enroll: Count = 5
    refine: Natural = 0  # beyond the enrolment utterances, which refinement also sees
    validate: Natural = 0
    test: Count = 5
    block: Count = 1  # 2 deals from what block 1 leaves, and so on
    fold: Count | None = None  # test on this enrolment utterance, and leave the test utterances alone
    speakers: Count | None = None  # the most to take part, besides the panel
    panel: Fraction = 0.2  # the share of speakers set aside as background
    smallest_panel: Count = 10  # below this many, the enrolment speech is the background
    strangers: Fraction = 0.0  # the share of speakers tested but not enrolled

    def __post_init__(self) -> None:
        if self.fold is not None and not self.fold <= self.enroll > 1:
            raise SidlabError(
                f"protocol.fold={self.fold} holds out one of protocol.enroll={self.enroll} utterances. "
                "Enrol at least 2, and choose a fold from 1 to that number."
            )

    def __call__(self, corpus: Corpus) -> Split:
        hands, undealt = _prescribed(corpus)
        notes = ["The corpus prescribes the roles."] if not undealt else []
        for speaker in self._panel(hands, list(undealt)):
            hands[speaker]["background"] = undealt.pop(speaker)
        chosen = spread(list(undealt), self.speakers or len(undealt))
        for speaker in chosen:
            hands[speaker] |= self._deal(self._block(corpus, undealt[speaker]))
        if self.fold is not None:
            notes.append(f"The test is fold {self.fold} of the enrolment speech; no test utterance is used.")
            hands = {speaker: self._hold_out(hand, self.fold) for speaker, hand in hands.items()}
        for speaker in self._strangers(hands):
            hands[speaker] = _hand() | {"test": hands[speaker]["test"]}
        for hand in hands.values():
            if hand["refine"] or self.refine:
                hand["refine"] = hand["enroll"] + _without(hand["refine"], hand["enroll"])

        roles = {role: tuple(one for name in sorted(hands) for one in hands[name][role]) for role in ROLES}
        if not roles["background"]:
            roles["background"] = roles["enroll"]
            if self.panel and undealt:
                notes.append("The corpus is too small for a separate background panel.")
        _require_a_contest(corpus, hands)
        return Split(roles, describe(corpus, roles, notes))

    def _panel(self, hands: dict[str, Assignment], free: list[str]) -> list[str]:
        count = _part(self.panel, free)
        prescribed = any(hand["background"] for hand in hands.values())
        return [] if prescribed or count < self.smallest_panel else spread(free, count)

    def _strangers(self, hands: dict[str, Assignment]) -> list[str]:
        tested = [speaker for speaker, hand in hands.items() if hand["test"]]
        if not self.strangers or any(not hands[speaker]["enroll"] for speaker in tested):
            return []
        return spread(tested, max(1, _part(self.strangers, tested)))

    def _block(self, corpus: Corpus, spoken: list[Utterance]) -> list[Utterance]:
        left = spoken
        for _ in range(self.block - 1):
            left = _without(left, (one for dealt in self._deal(left).values() for one in dealt))
            if len(left) < 2:
                size = self.enroll + self.refine + self.validate + self.test
                raise SidlabError(
                    f"This protocol uses each speaker's utterances {(self.block - 1) * size + 1}-"
                    f"{self.block * size}, but speaker {spoken[0].speaker} has {len(spoken)} in this copy of "
                    f"{corpus.title}. Use a complete copy, or another protocol such as protocol=multiband."
                )
        return left

    def _deal(self, spoken: list[Utterance]) -> Assignment:
        training: dict[Role, int] = {"enroll": self.enroll, "refine": self.refine, "validate": self.validate}
        sessions = Counter(one.session for one in spoken)
        if len(sessions) == 1:
            return _share(spoken, training | {"test": self.test})

        def filled(cut: int) -> float:
            return min(1, cut / sum(training.values()), (len(spoken) - cut) / self.test)

        place = {session: index for index, session in enumerate(sessions)}
        spoken = sorted(spoken, key=lambda one: place[one.session])
        cut = max(accumulate(sessions.values()), key=filled)  # the earliest of the best
        return _share(spoken[:cut], training) | {"test": spoken[cut:][: self.test]}

    def _hold_out(self, hand: Assignment, fold: int) -> Assignment:
        folds = min(self.enroll, len(hand["enroll"]))
        held = hand["enroll"][(fold - 1) % folds :: folds] if folds > 1 else []
        return {role: _without(dealt, held) for role, dealt in hand.items()} | {"test": held}


def _hand() -> Assignment:
    return {role: [] for role in ROLES}


def _prescribed(corpus: Corpus) -> tuple[dict[str, Assignment], dict[str, list[Utterance]]]:
    """Each speaker's prescribed roles, and the utterances that have none; both in order of sex and name."""
    hands: dict[str, Assignment] = {}
    undealt: dict[str, list[Utterance]] = {}
    for one in sorted(corpus.utterances, key=lambda one: (one.sex or "", one.speaker, one.id)):
        if one.speaker not in hands:
            hands[one.speaker] = _hand()
        (hands[one.speaker][one.role] if one.role else undealt.setdefault(one.speaker, [])).append(one)
    if mixed := [name for name in undealt if any(hands[name].values())]:
        raise SidlabError(
            f"{corpus.title}: only some utterances of {some_of(mixed)} have a role. "
            "Give a role to all of a speaker's utterances, or to none."
        )
    if stray := [
        n for n, hand in hands.items() if (hand["refine"] or hand["validate"]) and not hand["enroll"]
    ]:
        raise SidlabError(
            f"{corpus.title}: the roles refine and validate are for enrolled speakers. "
            f"Give the role enroll to some utterances of {some_of(stray)}."
        )
    return hands, undealt


def _part(share: float, speakers: list[str]) -> int:
    return int(share * len(speakers) + 1e-9)  # 0.29 × 100 falls just short of 29


def spread(speakers: Sequence[str], count: int) -> list[str]:
    """Evenly spaced picks: a fifth is the 5th, 10th ... In order of sex, they keep the sexes' balance."""
    count = min(count, len(speakers))
    return [speakers[pick * len(speakers) // count - 1] for pick in range(1, count + 1)]


def _share(spoken: list[Utterance], wanted: dict[Role, int]) -> Assignment:
    counts = wanted
    if len(spoken) < sum(wanted.values()):
        # One each, the most needed first; then to whichever role is furthest below its proportion.
        by_need: list[Role] = ["enroll", "test", "validate", "refine"]
        claims = [(turn / wanted[role], role) for role in by_need for turn in range(wanted.get(role, 0))]
        counts = Counter(role for _, role in sorted(claims, key=lambda claim: claim[0])[: len(spoken)])
    deck = iter(spoken)
    return {role: list(islice(deck, counts[role])) for role in wanted}


def _without(utterances: list[Utterance], others: Iterable[Utterance]) -> list[Utterance]:
    """Compared by clip, since a list may name one file in two roles."""
    clips = {one.audio for one in others}
    return [one for one in utterances if one.audio not in clips]


def _require_a_contest(corpus: Corpus, hands: dict[str, Assignment]) -> None:
    enrolled = [hand for hand in hands.values() if hand["enroll"]]
    if len(enrolled) < 2:
        raise SidlabError(
            f"{corpus.title}: identification needs at least 2 enrolled speakers, and the protocol enrols "
            f"{len(enrolled)} of {len(hands)}. Add speakers, or check corpus.path and any roles."
        )
    if not any(hand["test"] for hand in enrolled):
        raise SidlabError(
            f"{corpus.title}: no enrolled speaker has an utterance left to test. Give each speaker more "
            "utterances (cut long recordings into several), or mark some with the role test."
        )

"""The rules that give each utterance its role. Every protocol is one setting of them."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Annotated, Literal

from annotated_types import Interval

from sidlab.stages.corpora.assignment import (
    Assignment,
    Counts,
    across_sessions,
    in_order,
    spread,
    unassigned,
    with_fold_as_test,
    without,
)
from sidlab.stages.corpora.background import capped, of_another_corpus
from sidlab.stages.corpora.description import describe
from sidlab.stages.corpora.durations import shortened
from sidlab.stages.corpora.manifest import ROLES, Corpus, Role, Roles, Split, Utterance
from sidlab.stages.corpora.prescribed import conflict, keep_first, prescribed_roles, require_session_rule
from sidlab.stages.corpora.sessions import one_utterance_each, require_sessions, sessions_by_name
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import counted, some_of
from sidlab.stages.types import Count, Fraction, Natural, SmallCount

Seconds = Annotated[float, Interval(ge=0.2, le=4 * 3600)]
Speakers = dict[str, Assignment]

_BACKGROUND_UTTERANCES = 20
_OPEN_SET_STRANGERS = 0.25


@dataclass(frozen=True)
class Protocol:
    # Utterances of each speaker. None is the standard number, or all that the corpus prescribes.
    enroll: Count | None = None
    refine: Natural | None = None
    validate: Natural | None = None
    test: Count | None = None
    block: SmallCount = 1  # 2 assigns what block 1 leaves, and so on
    fold: Count | None = None  # test on this enrolment utterance, and leave the test utterances alone
    speakers: Count | None = None  # the most to take part, besides the background speakers
    panel: Fraction = 0.2  # the share of speakers set aside as background
    smallest_panel: Count = 10  # below this many, the enrolment speech is the background
    strangers: Fraction = 0.0  # the share of speakers tested but not enrolled
    sessions: Literal["any", "across", "within"] = "any"
    enroll_seconds: Seconds | None = None  # of each utterance
    test_seconds: Seconds | None = None
    background: str | None = None  # another corpus, by name or by path
    background_utterances: Count | None = None  # of each speaker. None is 20, or all that is prescribed.
    standard: Counts | None = None  # these place the tests. None is the counts above.

    def __post_init__(self) -> None:
        enroll = self._counts.enroll
        if self.fold is not None and (enroll < 2 or self.fold > enroll):
            raise SidlabError(
                f"protocol.fold={self.fold} holds out one of protocol.enroll={enroll} utterances. "
                "Enrol at least 2, and choose a fold from 1 to that number."
            )

    def __call__(self, corpus: Corpus) -> Split:
        notes = list(corpus.notes)
        speakers = self._assign(corpus, notes)
        if self.fold is not None:
            notes.append(f"The test is fold {self.fold} of the enrolment speech; no test utterance is used.")
            folds = self._counts.enroll
            speakers = {name: with_fold_as_test(own, self.fold, folds) for name, own in speakers.items()}
        for name in self._strangers(corpus, speakers, notes):
            speakers[name] = unassigned() | {"test": speakers[name]["test"]}
        for own in speakers.values():
            if own["refine"] or self._counts.refine:
                own["refine"] = own["enroll"] + without(own["refine"], own["enroll"])
        _require_trials(corpus, speakers)

        roles: Roles = {
            role: tuple(one for name in sorted(speakers) for one in speakers[name][role]) for role in ROLES
        }
        roles = shortened(roles, self.enroll_seconds, self.test_seconds)
        for name, seconds in ("enrolment utterance", self.enroll_seconds), ("test", self.test_seconds):
            if seconds:
                notes.append(f"Each {name} is cut to its first {seconds:g} s.")
        roles = {**roles, "background": self._background(corpus, roles, notes)}
        return Split(roles, describe(corpus, roles, notes))

    @property
    def _given(self) -> dict[Role, int]:
        keys: dict[Role, int | None] = {role: getattr(self, role) for role in ROLES if role != "background"}
        return {role: count for role, count in keys.items() if count is not None}

    @property
    def _counts(self) -> Counts:
        return replace(self.standard or Counts(), **{str(role): n for role, n in self._given.items()})

    def _assign(self, corpus: Corpus, notes: list[str]) -> Speakers:
        speakers, free = prescribed_roles(corpus)
        prescribed = {name: own for name, own in speakers.items() if own["enroll"] or own["test"]}
        if prescribed:
            notes.append(f"The corpus prescribes the roles{' of some speakers' if free else ''}.")
            self._fit_prescribed(corpus, list(prescribed.values()))
        if free:
            require_sessions(corpus.title, list(free.values()), self.sessions)
        across = self.sessions == "across" and not one_utterance_each(free.values())
        if free and self.sessions == "across" and not across:
            notes.append("Every session is one utterance, so several sessions enrol and the next are tested.")
        for name in self._background_speakers(corpus, speakers, list(free), notes):
            speakers[name]["background"] = capped(free.pop(name), self._background_cap)

        candidates = [name for name in speakers if name in free or name in prescribed]
        chosen = set(spread(candidates, self.speakers or len(candidates)))
        for name in candidates:
            if name not in chosen:
                speakers[name] = unassigned() | {"background": speakers[name]["background"]}
            elif name in free:
                speakers[name] = self._assign_speaker(corpus, free[name], across)
        if self.enroll and self.fold is None:
            enrolled = [len(own["enroll"]) for own in speakers.values() if own["enroll"]]
            if short := sum(count < self.enroll for count in enrolled):
                notes.append(f"protocol.enroll={self.enroll} is not reached for {counted(short, 'speaker')}.")
        return speakers

    def _assign_speaker(self, corpus: Corpus, spoken: list[Utterance], across: bool) -> Assignment:
        standard = self.standard or self._counts

        def assign(utterances: list[Utterance], counts: Counts) -> Assignment:
            if across:
                return across_sessions(utterances, counts)
            return in_order(utterances, counts, standard, fixed_tests=self.test is None)

        left = spoken = sessions_by_name(spoken)[0] if self.sessions == "within" else spoken
        for _ in range(self.block - 1):
            left = without(left, chain.from_iterable(assign(left, standard).values()))
            if len(left) < 2:
                size = standard.training_total + standard.test
                raise SidlabError(
                    f"This protocol uses each speaker's utterances {(self.block - 1) * size + 1}-"
                    f"{self.block * size}, but speaker {spoken[0].speaker} has {len(spoken)} in this copy of "
                    f"{corpus.title}. Use a complete copy, or another protocol such as protocol=multiband."
                )
        return assign(left, self._counts)

    def _fit_prescribed(self, corpus: Corpus, prescribed: list[Assignment]) -> None:
        if self.block > 1:
            raise conflict(corpus, f"protocol.block={self.block}, which protocol=final uses")
        counts = self._given
        if self.fold is not None:
            counts.pop("enroll", None)  # it is then the number of folds
        keep_first(corpus, prescribed, counts)
        require_session_rule(corpus, prescribed, self.sessions)

    def _background_speakers(
        self, corpus: Corpus, speakers: Speakers, free: list[str], notes: list[str]
    ) -> list[str]:
        if not free or any(own["background"] for own in speakers.values()):
            if self.panel not in (0, Protocol.panel) or self.smallest_panel != Protocol.smallest_panel:
                raise conflict(corpus, "a choice of protocol.panel or protocol.smallest_panel")
            return []
        if (count := _share(self.panel, free)) >= self.smallest_panel:
            return spread(free, count)
        if self.panel and self.background is None:
            notes.append("The corpus is too small for separate background speakers.")
        return []

    def _strangers(self, corpus: Corpus, speakers: Speakers, notes: list[str]) -> list[str]:
        if not self.strangers:
            return []
        tested = [name for name, own in speakers.items() if own["test"]]
        if all(speakers[name]["enroll"] for name in tested):
            return spread(tested, max(1, _share(self.strangers, tested)))
        if self.strangers != _OPEN_SET_STRANGERS:
            raise conflict(corpus, f"protocol.strangers={self.strangers:g}, as it has its own strangers")
        notes.append("The corpus prescribes the strangers.")
        return []

    @property
    def _background_cap(self) -> int:
        return self.background_utterances or _BACKGROUND_UTTERANCES

    def _background(self, corpus: Corpus, roles: Roles, notes: list[str]) -> tuple[Utterance, ...]:
        if self.background is not None:
            other = of_another_corpus(self.background, corpus)
            notes.append(f"The background speech is from {other.title}.")
            return tuple(capped(other.utterances, self._background_cap))
        speech = roles["background"] or roles["enroll"]
        return tuple(capped(speech, self.background_utterances)) if self.background_utterances else speech


def _share(share: float, speakers: list[str]) -> int:
    return int(share * len(speakers) + 1e-9)  # 0.29 × 100 falls just short of 29


def _require_trials(corpus: Corpus, speakers: Speakers) -> None:
    enrolled = [own for own in speakers.values() if own["enroll"]]
    if len(enrolled) < 2:
        raise SidlabError(
            f"{corpus.title}: identification needs at least 2 enrolled speakers, and the protocol enrols "
            f"{len(enrolled)} of {len(speakers)} ({some_of(list(speakers))}). "
            "Add speakers, or check corpus.path and any roles."
        )
    if not any(own["test"] for own in enrolled):
        remedy = (
            "Give each speaker more utterances (cut up long recordings), or mark some with the role test."
        )
        if any(one.role == "validate" for one in corpus.utterances):
            remedy = "Speech marked dev or validate is never tested: mark it, or name its folder, test."
        raise SidlabError(f"{corpus.title}: no enrolled speaker has an utterance left to test. {remedy}")

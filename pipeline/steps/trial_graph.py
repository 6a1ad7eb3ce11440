"""The graph of a trial list, where a file that both enrols and is tested is extracted once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from sidlab.pipeline.steps.corpus import CheckedCorpus, Leaks
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.embeddings import TrainingVectors, Vectors
from sidlab.pipeline.steps.features import CleanFeatures, Stored
from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.listed import (
    Listed,
    ListedCombined,
    ListedFrameScores,
    ListedScores,
    ListedVectorScores,
)
from sidlab.pipeline.steps.map import SpeakerModels
from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Load, Step
from sidlab.pipeline.store.digests import Digests
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.manifest import Role
from sidlab.stages.corpora.trial_leaks import against_background, self_comparisons
from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import UtteranceFeatures
from sidlab.stages.runtime.problems import refuse, some_of
from sidlab.stages.scoring.trained import exact
from sidlab.stages.system import AnySystem, EmbeddingSystem, Leaf, System, combinations, leaves
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class CheckedList(CheckedCorpus):
    listed: Listed

    @cached_property
    def needs(self) -> list[Step]:
        return [self._leaks] if self.split.roles["background"] else []

    @cached_property
    def _leaks(self) -> Leaks:
        # Under another role than usual, so that no identification's search has this key.
        both_sides = {**self.speech, "validate": self.speech["test"], "test": self.speech["enroll"]}
        return Leaks.of(against_background(self.split), both_sides, {})

    def compute(self, load: Load) -> Arrays:
        seconds = check(self.split, self.rate, self.highest_hz, known_leaks=[])
        if self.needs:
            found = [leak.message(self._leaks.split) for leak in self._leaks.found(load)]
            refuse("The background speech", found)
        if trials := self_comparisons(self.listed.split, self.rate):
            raise SidlabError(
                f"These trials have the same audio on both sides: {some_of(trials)}. "
                "Remove them from the list, or the test from its model's enrolment."
            )
        return {"utterances": np.array(list(seconds)), "seconds": np.array(list(seconds.values()))}


@dataclass(frozen=True, eq=False)
class ReusedVectors(Vectors):
    sources: tuple[Vectors, ...] = field(kw_only=True)

    def __str__(self) -> str:
        return "the enrolment's share of the vectors"

    def compute(self, load: Load) -> Arrays:
        known = {
            one.audio: vector
            for step in self.sources
            for one, vector in zip(step.condition.speech.utterances, load(step)["vectors"], strict=True)
        }
        own = self.condition.speech.utterances
        return {
            "vectors": np.array([known[one.audio] for one in own]),
            "utterances": np.array([one.id for one in own]),
            "copies": np.ones(len(own), np.int64),
        }


@dataclass(frozen=True, eq=False)
class ReusedFeatures(Stored):
    speech: Speech

    def utterances(self, load: Load) -> list[UtteranceFeatures]:
        known = {
            one.audio: features
            for step in self.features
            for one, features in zip(step.speech.utterances, step.each(load), strict=True)
        }
        return [
            UtteranceFeatures(one.id, one.speaker, one.sex, partial(list, [known[one.audio]]), one.session)
            for one in self.speech.utterances
        ]


class TrialGraph(Graph):
    def __init__(
        self,
        split: ListedSplit,
        rate: int,
        digests: Digests,
        systems: Iterable[AnySystem],
        corpus_rate: int | None,
    ) -> None:
        super().__init__(split, rate, digests, systems, corpus_rate)
        self.listed = Listed(split)
        self._extracted = []  # these go by id, and the enrolment may be another corpus with ids of its own
        tested, enrolment = {one.audio for one in split.roles["test"]}, split.roles["enroll"]
        untested = {one.audio: one for one in enrolment if one.audio not in tested}
        shares = any(one.audio in tested for one in enrolment)
        # Between them these hold the enrolment's audio.
        self._sources = [self.speech["test"]] if shares else []
        if untested:
            self._sources.append(Speech(list(untested.values()), self.corpus_rate, digests))

    def checked(self, systems: Iterable[AnySystem]) -> CheckedList:
        usual = super().checked(systems)
        return CheckedList(usual.speech, usual.rate, usual.highest_hz, usual.split, self.listed)

    def listed_scores(self, system: AnySystem, seed: int, condition: Condition) -> ListedScores:
        if not isinstance(system, Leaf):
            fitted = tuple(self.fitted(each, seed) for each in combinations(system))
            members = tuple(self.listed_scores(leaf, seed, condition) for leaf in leaves(system))
            return ListedCombined(self.listed, condition, system, fitted, members)
        rate = system.rate or self.rate
        if isinstance(system, EmbeddingSystem):
            tests = Vectors(system.front_end, rate, self.extractor(system, seed), condition)
            return ListedVectorScores(self.listed, condition, self.back_end(system, seed), tests)
        features = CleanFeatures(condition.speech, system.front_end, rate) if condition.is_clean else None
        enrolment = self._models(system, seed).enrolment
        return ListedFrameScores(self.listed, condition, exact(system), rate, enrolment, features)

    def _models(self, system: System, seed: int) -> SpeakerModels:
        models = super()._models(system, seed)
        assert isinstance(models, SpeakerModels)  # a refinement has been refused
        if system.augmentation:
            return models
        speech = ReusedFeatures(self._stored(self._sources, system).features, self.speech["enroll"])
        return SpeakerModels(replace(models.enrolment, speech=speech))

    def _training_vectors(self, system: EmbeddingSystem, roles: Sequence[Role], seed: int) -> TrainingVectors:
        usual = super()._training_vectors(system, roles, seed)
        if system.augmentation or "enroll" not in roles:
            return usual
        (own,) = usual.steps
        sources = tuple(replace(own, condition=Condition(speech)) for speech in self._sources)
        reused = ReusedVectors(own.front_end, own.rate, own.extractor, own.condition, sources=sources)
        return replace(usual, steps=(reused,))

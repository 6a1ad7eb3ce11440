"""How systems and a split of a corpus become steps. Experiments and model files both come from here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache

from sidlab.pipeline.steps.backend import FittedBackEnd, FittedTransform
from sidlab.pipeline.steps.corpus import CheckedCorpus
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.embeddings import FittedExtractor, TrainingVectors, Vectors
from sidlab.pipeline.steps.features import Augmented, CleanFeatures, Stored, Training
from sidlab.pipeline.steps.map import Enrolment, SpeakerModels
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.scoring import AnyScores, Combined, Fitted, LeafScores, Scores, VectorScores
from sidlab.pipeline.steps.speech import Speech, files_of
from sidlab.pipeline.steps.ubm import BackgroundModel
from sidlab.pipeline.store.digests import Digests
from sidlab.stages.audio.samples import extent_of
from sidlab.stages.corpora.checks import require_within_limits
from sidlab.stages.corpora.manifest import Role, Split, Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.scoring.combination import BestOnValidation
from sidlab.stages.scoring.trained import exact
from sidlab.stages.system import (
    AnySystem,
    Augmentation,
    Combination,
    EmbeddingSystem,
    Leaf,
    System,
    combinations,
    highest_hz,
    leaves,
)

_WIDE_BAND = 16_000


class Graph:
    """`rate` is for systems that state none. Speech is read, and tests are corrupted, at `corpus_rate`.

    Without `digests` a file goes by its path, which serves for steps that are not stored.
    """

    def __init__(
        self,
        split: Split,
        rate: int,
        digests: Digests | None,
        systems: Iterable[AnySystem] = (),
        corpus_rate: int | None = None,
    ) -> None:
        self.split, self.rate, self._digests = split, rate, digests
        files = files_of(one.audio for spoken in split.roles.values() for one in spoken)
        if digests and digests.unknown(files):
            require_within_limits(split)
            digests.learn(files)
        self.corpus_rate = corpus_rate or corpus_rate_of(split.roles["enroll"], rate, systems)
        self.speech = {
            role: Speech(each, self.corpus_rate, digests or str) for role, each in split.roles.items()
        }
        # Vectors of training speech are drawn from the largest of these that holds it all.
        training = (speech for role, speech in self.speech.items() if role != "test")
        self._extracted = sorted(training, key=lambda speech: -len(speech.utterances))
        self.models, self.back_end = cache(self._models), cache(self._back_end)
        self.extractor = cache(self._extractor)

    def checked(self, systems: Iterable[AnySystem]) -> CheckedCorpus:
        highest = max(highest_hz(system, self.rate) for system in systems)
        return CheckedCorpus(dict(self.speech.items()), self.rate, highest, self.split)

    def scores(self, system: AnySystem, seed: int, condition: Condition) -> AnyScores:
        if isinstance(system, Leaf):
            return self._leaf_scores(system, seed, condition)
        fitted = tuple(self.fitted(each, seed) for each in combinations(system))
        members = leaves(system)
        if not all(isinstance(each, BestOnValidation) for each in combinations(system)):
            members = [exact(leaf) if isinstance(leaf, System) else leaf for leaf in members]
        return Combined(system, fitted, tuple(self._leaf_scores(leaf, seed, condition) for leaf in members))

    def fitted(self, combination: Combination, seed: int) -> Fitted | None:
        if combination.fitted_on is None:
            return None
        condition = Condition(self._required([combination.fitted_on])[0])
        members = [exact(each) if isinstance(each, System) else each for each in combination.members]
        return Fitted(combination, tuple(self.scores(each, seed, condition) for each in members))

    def within(self, split: Split) -> "Graph":
        """The graph of a part of this split, whose vectors need not be extracted again."""
        graph = Graph(split, self.rate, self._digests, corpus_rate=self.corpus_rate)
        graph._extracted = [*self._extracted, *graph._extracted]
        return graph

    def _leaf_scores(self, leaf: Leaf, seed: int, condition: Condition) -> LeafScores:
        rate = leaf.rate or self.rate
        if isinstance(leaf, EmbeddingSystem):
            tests = Vectors(leaf.front_end, rate, self.extractor(leaf, seed), condition)
            return VectorScores(self.back_end(leaf, seed), tests)
        features = CleanFeatures(condition.speech, leaf.front_end, rate) if condition.is_clean else None
        return Scores(leaf, rate, self.models(leaf, seed), self.split.speakers, condition, features)

    def _models(self, system: System, seed: int) -> SpeakerModels | Refined:
        def speech(roles: Sequence[Role], own: Augmentation | None = None) -> Training:
            if augmentation := own or system.augmentation:
                rate = system.rate or self.rate
                return Augmented(self._required(roles), system.front_end, rate, augmentation, seed)
            return self._stored(self._required(roles), system)

        ubm = BackgroundModel(speech(system.ubm_roles), system.ubm, seed) if system.ubm else None
        enrolment = Enrolment(speech(system.enroll_roles), ubm, system.model, self.split.speakers, seed)
        if system.refinement is None:
            return SpeakerModels(enrolment)
        validation = self._stored([self.speech["validate"]], system)
        training = speech(system.refine_roles, system.refine_augmentation)
        return Refined(SpeakerModels(enrolment), training, validation, system.refinement)

    def _extractor(self, system: EmbeddingSystem, seed: int) -> FittedExtractor:
        learns = bool(system.ubm or (system.ubm_roles and hasattr(system.extractor, "fit")))
        if not learns:
            return FittedExtractor(system.extractor, None, Stored(()), 0)
        speech = self._stored(self._required(system.ubm_roles), system)
        ubm = BackgroundModel(speech, system.ubm, seed) if system.ubm else None
        return FittedExtractor(system.extractor, ubm, speech, seed)

    def _back_end(self, system: EmbeddingSystem, seed: int) -> FittedBackEnd:
        enrolment = self._training_vectors(system, system.enroll_roles, seed)
        background = self._training_vectors(system, system.background_roles, seed)
        transforms: tuple[FittedTransform, ...] = ()
        for transform in system.transforms:
            transforms += (FittedTransform(transform, transforms, background, seed),)
        return FittedBackEnd(system.back_end, transforms, enrolment, background, self.split.speakers, seed)

    def _training_vectors(self, system: EmbeddingSystem, roles: Sequence[Role], seed: int) -> TrainingVectors:
        extraction = system.front_end, system.rate or self.rate, self.extractor(system, seed)
        copies = (system.augmentation, seed) if system.augmentation else (None, 0)
        places = [self._place(speech) for speech in (self._required(roles) if roles else ())]
        steps = tuple(Vectors(*extraction, Condition(whole), *copies) for whole, _ in places)
        return TrainingVectors(steps, tuple(numbers for _, numbers in places))

    def _place(self, speech: Speech) -> tuple[Speech, tuple[int, ...]]:
        """The speech to extract, and where these utterances stand in it."""
        for whole in self._extracted:
            numbers = {one.id: number for number, one in enumerate(whole.utterances)}
            if all(one.id in numbers for one in speech.utterances):
                return whole, tuple(numbers[one.id] for one in speech.utterances)
        return speech, tuple(range(len(speech.utterances)))

    def _stored(self, speech: Iterable[Speech], leaf: Leaf) -> Stored:
        rate = leaf.rate or self.rate
        return Stored(tuple(CleanFeatures(each, leaf.front_end, rate) for each in speech if each.utterances))

    def _required(self, roles: Sequence[Role]) -> tuple[Speech, ...]:
        speech = tuple(self.speech[role] for role in roles if self.speech[role].utterances)
        if not speech:
            raise SidlabError(
                f"A system needs speech in the role {' or '.join(roles) or 'background'}, and has none. "
                "Use protocol=mce, give each speaker more utterances, or give some that role in the CSV."
            )
        return speech


def corpus_rate_of(enrolment: Sequence[Utterance], rate: int, systems: Iterable[AnySystem]) -> int:
    """Wide band wherever the recordings are, so that a test does not change with the systems beside it."""
    widest = max([rate, _WIDE_BAND, *(leaf.rate or rate for system in systems for leaf in leaves(system))])
    for one in enrolment if widest > rate else ():
        with suppress(SidlabError):  # the corpus check names a bad file
            if (extent := extent_of(one.audio)) and extent.rate > rate:
                return widest
    return rate

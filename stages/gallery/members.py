"""What each of a system's leaves has learnt, in a form that speakers can join and leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sidlab.stages.audio.resampling import resampled
from sidlab.stages.backends.chain import fit_back_end, fit_transform, score_vectors
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.embeddings.extraction import prepared, vectors_of
from sidlab.stages.embeddings.labels import joined, labelled, selected
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.gallery.enrolment import enroll_each, features_of, require_stackable
from sidlab.stages.scoring.trained import exact, weighted_features
from sidlab.stages.system import (
    Embeddings,
    EmbeddingSystem,
    Score,
    System,
    Transform,
    checked_arrays,
    checked_rows,
)
from sidlab.stages.types import Arrays, Booleans, Float32, Texts


@dataclass(frozen=True)
class NewSpeech:
    utterances: Sequence[Utterance]
    recordings: Sequence[str]  # each utterance's
    speakers: Sequence[str]  # everyone in the gallery afterwards, newcomers last
    rate: int  # to read the audio at

    def features(self, member: "Member") -> list[UtteranceFeatures]:
        parts = member.system.front_end, member.system.augmentation
        return [features_of(one, *parts, member.rate, member.seed, self.rate) for one in self.utterances]


@dataclass(frozen=True)
class ModelMember:
    """A system that scores frames against a model of each speaker."""

    system: System
    rate: int
    seed: int
    speakers: int
    ubm: Arrays
    enrolments: Arrays  # a row for each speaker; none are kept of refined models
    models: Arrays

    def input(self, samples: Float32, rate: int) -> Arrays:
        """All that scoring needs of a test."""
        features, weights = weighted_features(self.system, resampled(samples, rate, self.rate), self.rate)
        return {"frames": features.values, "weights": weights, "bands": features.bands}

    def scores(self, inputs: Sequence[Arrays]) -> Float32:
        def of(given: Arrays) -> Float32:
            features = Features(given["frames"], given["bands"], np.arange(len(given["frames"])))
            scores = self._score(features, given["weights"][None])
            return checked_rows(scores, self.system.scorer, 1, self.speakers)

        return np.concatenate([of(given) for given in inputs])

    def with_speech(self, new: NewSpeech) -> "ModelMember":
        names = list(dict.fromkeys(one.speaker for one in new.utterances))
        added = enroll_each(self.system.model, self.ubm, new.features(self), names, self.seed)
        require_stackable(self.system.model, self.enrolments, {name: rows[0] for name, rows in added.items()})
        rows = [new.speakers.index(name) for name in names]
        enrolments = {}
        for name, earlier in self.enrolments.items():
            enrolments[name] = np.zeros((len(new.speakers), *earlier.shape[1:]), earlier.dtype)
            enrolments[name][: self.speakers] = earlier
            enrolments[name][rows] += added[name]
        return self.finished(enrolments)

    def only(self, kept: Booleans) -> "ModelMember":
        if self.enrolments:
            return self.finished({name: rows[kept] for name, rows in self.enrolments.items()})
        # Refined models cannot be made again. An array of another length is shared by all of them.
        models = {name: a[kept] if a.shape[:1] == kept.shape else a for name, a in self.models.items()}
        return replace(self, speakers=int(kept.sum()), models=models)

    def finished(self, enrolments: Arrays) -> "ModelMember":
        model, speakers = self.system.model, len(next(iter(enrolments.values())))
        models = checked_arrays(model.finish(self.ubm, enrolments), model, "finish")
        return replace(self, speakers=speakers, enrolments=enrolments, models=models)

    @cached_property
    def _score(self) -> Score:
        return exact(self.system).scorer(self.ubm, self.models)


@dataclass(frozen=True)
class VectorMember:
    """An embedding system. It keeps its training vectors, and fits its back end again at every change."""

    system: EmbeddingSystem
    rate: int
    seed: int
    extractor: Arrays
    enrolment: Embeddings
    recordings: Texts  # the one that each enrolment vector came from
    background: Embeddings  # what is not enrolment speech
    learns_from_enrolment: bool  # whether that is background speech too
    fitted: tuple[Arrays, ...] = ()  # each transform's, then the back end's

    @cached_property
    def speakers(self) -> int:
        return int(self.enrolment.speakers.max()) + 1

    def input(self, samples: Float32, rate: int) -> Arrays:
        features = extract(self.system.front_end, resampled(samples, rate, self.rate), self.rate)
        return {"vector": self._extract([features])[0]}

    def scores(self, inputs: Sequence[Arrays]) -> Float32:
        chain = list(zip(self.system.transforms, self.fitted[:-1], strict=True))
        vectors = np.stack([given["vector"] for given in inputs])
        return score_vectors(self.system.back_end, self.fitted[-1], chain, vectors, self.speakers)

    def with_speech(self, new: NewSpeech) -> "VectorMember":
        copies = [one.copies for one in new.features(self)]
        vectors, counts = vectors_of(self._extract, copies, "enrolment", bool(self.system.augmentation))
        speakers = np.array([new.speakers.index(one.speaker) for one in new.utterances])
        added = labelled(vectors, counts, speakers, [one.session for one in new.utterances])
        recordings = np.append(self.recordings, np.repeat(new.recordings, counts))
        return replace(self, enrolment=joined(self.enrolment, added), recordings=recordings).fit()

    def only(self, kept: Booleans) -> "VectorMember":
        return self.with_vectors(kept[self.enrolment.speakers])

    def with_vectors(self, kept: Booleans) -> "VectorMember":
        return replace(self, enrolment=selected(self.enrolment, kept), recordings=self.recordings[kept]).fit()

    def fit(self) -> "VectorMember":
        background = self.background
        if self.learns_from_enrolment:
            others = replace(background, speakers=background.speakers + self.speakers)
            background = joined(self.enrolment, others)
        chain: list[tuple[Transform, Arrays]] = []
        for transform in self.system.transforms:
            chain.append((transform, fit_transform(transform, chain, background, self.seed)))
        back_end = fit_back_end(self.system.back_end, chain, self.enrolment, background, self.seed)
        return replace(self, fitted=(*(fitted for _, fitted in chain), back_end))

    @cached_property
    def _extract(self) -> Callable[[Sequence[Features]], Float32]:
        return prepared(self.system.extractor, self.extractor)


Member = ModelMember | VectorMember

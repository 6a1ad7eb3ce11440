"""The embeddings stage: a fitted extractor, and each utterance's vectors in each condition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.features import Stored
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.pipeline.steps.ubm import BackgroundModel
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.embeddings.extraction import (
    Copies,
    fit_extractor,
    prepared,
    vectors_of,
)
from sidlab.stages.embeddings.labels import labelled
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features
from sidlab.stages.gallery.enrolment import features_of, require_speech
from sidlab.stages.system import Augmentation, Embeddings, Extractor, FrontEnd
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class FittedExtractor(Step):
    stage = "embeddings"
    extractor: Extractor
    ubm: BackgroundModel | None
    speech: Stored
    seed: int

    def __str__(self) -> str:
        return "the extractor"

    def compute(self, load: Load) -> Arrays:
        ubm = load(self.ubm) if self.ubm else {}
        return fit_extractor(self.extractor, ubm, self.speech.utterances(load), self.seed)


@dataclass(frozen=True, eq=False)
class Vectors(Step):
    stage = "embeddings"
    front_end: FrontEnd
    rate: int
    extractor: FittedExtractor
    condition: Condition
    augmentation: Augmentation | None = None  # of clean training speech
    seed: int = 0

    def __str__(self) -> str:
        kind = "with augmented copies" if self.augmentation else str(self.condition)
        return f"vectors of {len(self.condition.speech.utterances):,} utterances ({kind})"

    def compute(self, load: Load) -> Arrays:
        extractor = prepared(self.extractor.extractor, load(self.extractor))
        vectors, counts = vectors_of(extractor, self._copies(load), str(self), bool(self.augmentation))
        utterances = np.array([one.id for one in self.condition.speech.utterances])
        return {"vectors": vectors, "utterances": utterances, "copies": counts}

    def _copies(self, load: Load) -> list[Copies]:
        speech = self.condition.speech
        if self.augmentation:
            return [
                features_of(one, self.front_end, self.augmentation, self.rate, self.seed, speech.rate).copies
                for one in speech.utterances
            ]
        waveforms = self.condition.waveforms(load)

        def features(number: int) -> Iterator[Features]:
            yield extract(self.front_end, resampled(waveforms(number)[0], speech.rate, self.rate), self.rate)

        return [partial(features, number) for number in range(len(speech.utterances))]


@dataclass(frozen=True, eq=False)
class TrainingVectors(Inputs):
    """Some utterances of each step. A subset, such as a fold, then needs no extraction of its own."""

    steps: tuple[Vectors, ...]
    numbers: tuple[tuple[int, ...], ...]

    def utterances(self, speakers: Sequence[str] | None = None) -> list[Utterance]:
        return [step.condition.speech.utterances[number] for step, number in self._places(speakers)]

    def embeddings(self, load: Load, speakers: Sequence[str] | None = None) -> Embeddings:
        """Only those of `speakers`, numbered in that order; or else everyone's."""
        stored = {step: load(step) for step in self.steps}
        each = {step: np.split(a["vectors"], a["copies"].cumsum()[:-1]) for step, a in stored.items()}
        vectors = [each[step][number] for step, number in self._places(speakers)]
        utterances = self.utterances(speakers)
        names = dict.fromkeys(one.speaker for one in utterances)
        require_speech([speaker for speaker in speakers or () if speaker not in names])
        columns = {name: column for column, name in enumerate(speakers or names)}
        return labelled(
            np.concatenate(vectors or [np.zeros((0, 0), np.float32)]),
            np.array(list(map(len, vectors)), np.int64),
            np.array([columns[one.speaker] for one in utterances], np.int64),
            [one.session for one in utterances],
        )

    def _places(self, speakers: Sequence[str] | None) -> list[tuple[Vectors, int]]:
        wanted, places = set(speakers or ()), {}
        for step, numbers in zip(self.steps, self.numbers, strict=True):
            for number in numbers:
                if (one := step.condition.speech.utterances[number]).speaker in wanted or speakers is None:
                    places[one.id] = step, number  # roles may overlap
        return list(places.values())

"""The features stage, and the training speech that later stages draw from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.gallery.enrolment import features_of
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.system import Augmentation, FrontEnd
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class CleanFeatures(Step):
    stage = "features"
    speech: Speech
    front_end: FrontEnd
    rate: int

    def __str__(self) -> str:
        return f"features of {len(self.speech.utterances):,} utterances"

    def compute(self, load: Load) -> Arrays:
        def of(number: int) -> Features:
            samples = resampled(self.speech.read(number), self.speech.rate, self.rate)
            return extract(self.front_end, samples, self.rate)

        features = thread_map(of, range(len(self.speech.utterances)), "features")
        return {
            "values": np.concatenate([each.values for each in features]),
            "frames": np.concatenate([each.frames for each in features], dtype=np.int32),
            "lengths": np.array([len(each.values) for each in features]),
            "bands": features[0].bands,
        }

    def each(self, load: Load) -> list[Features]:
        arrays = load(self)
        cuts = np.cumsum(arrays["lengths"])[:-1]
        pairs = zip(np.split(arrays["values"], cuts), np.split(arrays["frames"], cuts), strict=True)
        return [Features(values, arrays["bands"], frames) for values, frames in pairs]


@dataclass(frozen=True, eq=False)
class Stored(Inputs):
    features: tuple[CleanFeatures, ...]

    def utterances(self, load: Load) -> list[UtteranceFeatures]:
        return _distinct(
            UtteranceFeatures(one.id, one.speaker, one.sex, partial(list, [features]), one.session)
            for step in self.features
            for one, features in zip(step.speech.utterances, step.each(load), strict=True)
        )


@dataclass(frozen=True, eq=False)
class Augmented(Inputs):
    """Copies are many times the size of the speech, so they are made when needed and never stored."""

    speech: tuple[Speech, ...]
    front_end: FrontEnd
    rate: int
    augmentation: Augmentation
    seed: int

    def utterances(self, load: Load) -> list[UtteranceFeatures]:
        return _distinct(
            features_of(one, self.front_end, self.augmentation, self.rate, self.seed, speech.rate)
            for speech in self.speech
            for one in speech.utterances
        )


Training = Stored | Augmented


def _distinct(utterances: Iterable[UtteranceFeatures]) -> list[UtteranceFeatures]:
    """Roles may overlap."""
    return list({one.utterance: one for one in utterances}.values())

"""The speech, features and models that every toolkit is given."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sidlab.stages.corpora.manifest import Corpus, Split, Utterance
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.corpora.readers.speechocean762 import Speechocean762
from sidlab.stages.features.frames import UtteranceFeatures, stack
from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.gmm.map import Map
from sidlab.stages.gmm.ubm import Ubm
from sidlab.stages.runtime.locations import data_folder
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Arrays, Float32

RATE = 8000
FRONT_END = Mfcc()


class Workload:
    """The multi-band paper's baseline on the development protocol: 200 speakers, 160 mixtures."""

    def __init__(self) -> None:
        self.corpus = speechocean762() or Demo(250, 12)()
        self.folds = [Protocol(fold=fold)(self.corpus) for fold in range(1, 6)]
        self.split = self.folds[-1]
        self.background = features_of(self.split.roles["background"])
        self.ubm = Ubm(160)(self.background, seed=0)
        self.models = adapted(self.ubm, by_speaker(self.split))

    def tests(self, frames: int) -> list[Float32]:
        """Test utterances' features, the last one cut to make up this many frames."""
        utterances = [stack([one]) for one in features_of(self.split.roles["test"])]
        ends = np.cumsum([len(utterance) for utterance in utterances])
        return np.split(np.concatenate(utterances)[:frames], ends[ends < frames])

    def waveforms(self, seconds: int, each: int) -> list[Float32]:
        """Background speech, cut into equal pieces."""
        speech = np.concatenate([audio(one) for one in self.split.roles["background"]])
        return list(speech[: seconds // each * each * RATE].reshape(-1, each * RATE))


@cache
def speechocean762() -> Corpus | None:
    folder = data_folder() / "speechocean762"
    return Speechocean762("", path=str(folder))() if folder.is_dir() else None


@cache
def audio(utterance: Utterance) -> Float32:
    return utterance.audio.read(RATE)


def features_of(utterances: Sequence[Utterance], front_end: Mfcc = FRONT_END) -> list[UtteranceFeatures]:
    def features(one: Utterance) -> UtteranceFeatures:
        copies = [front_end(audio(one), RATE)]
        return UtteranceFeatures(one.id, one.speaker, one.sex, lambda: copies)

    return thread_map(features, utterances)


def by_speaker(split: Split, front_end: Mfcc = FRONT_END) -> list[list[UtteranceFeatures]]:
    enrolment = features_of(split.roles["enroll"], front_end)
    return [[one for one in enrolment if one.speaker == speaker] for speaker in split.speakers]


def adapted(ubm: Arrays, speakers: Sequence[Sequence[UtteranceFeatures]]) -> Arrays:
    enrolled = thread_map(lambda own: Map().enroll(ubm, own, seed=0), speakers)
    return Map().finish(ubm, {name: np.stack([each[name] for each in enrolled]) for name in enrolled[0]})

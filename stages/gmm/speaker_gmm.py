"""A GMM for each speaker, from that speaker's speech alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from sidlab.stages.features.frames import UtteranceFeatures, stack
from sidlab.stages.gmm.em import Em
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays, Mixtures


@dataclass(frozen=True)
class SpeakerGmm:
    mixtures: Mixtures = 64
    em: Em = field(default_factory=Em)
    additive: ClassVar[bool] = False

    def enroll(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        return self.em(
            stack(utterances), self.mixtures, generator("gmm", seed, utterances[0].speaker)
        ).arrays()

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        return enrolled

"""The universal background model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from sidlab.stages.features.frames import UtteranceFeatures, stack
from sidlab.stages.gmm.em import Em
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays, Mixtures


@dataclass(frozen=True)
class Ubm:
    """A GMM for each sex, with half of the mixtures each, pooled with equal weight."""

    mixtures: Mixtures = 64
    by_sex: bool = True
    em: Em = field(default_factory=Em)

    def __call__(self, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        if not self.splits(one.sex for one in utterances):
            return self.em(stack(utterances), self.mixtures, generator("ubm", seed)).arrays()
        women, men = (
            self.em(stack(one for one in utterances if one.sex == sex), mixtures, generator("ubm", seed, sex))
            for sex, mixtures in (("f", self.mixtures - self.mixtures // 2), ("m", self.mixtures // 2))
        )
        return Gmm(
            np.concatenate([women.weights, men.weights]) / 2,
            np.concatenate([women.means, men.means]),
            np.concatenate([women.variances, men.variances]),
        ).arrays()

    def splits(self, sexes: Iterable[str | None]) -> bool:
        return self.by_sex and self.mixtures > 1 and set(sexes) == {"f", "m"}

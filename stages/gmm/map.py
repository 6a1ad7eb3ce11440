"""MAP adaptation of the UBM (Reynolds, Quatieri and Dunn, 2000)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sidlab.stages.features.frames import UtteranceFeatures, stack
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.types import Arrays, Positive

_VARIANCE_FLOOR = 0.01  # of the UBM's, which only a relevance near 0 can reach


@dataclass(frozen=True)
class Map:
    """The means always adapt; the weights and variances do on request."""

    relevance: Positive = 16
    weights: bool = False
    variances: bool = False
    additive: ClassVar[bool] = True

    def enroll(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        statistics = Collector(Gmm.of(ubm), second_order=self.variances)(stack(utterances))
        sums = {"counts": statistics.counts, "first": statistics.first}
        if self.variances:
            sums["second"] = statistics.second
        return {name: values.astype(np.float32) for name, values in sums.items()}

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        prior, counts = Gmm.of(ubm), enrolled["counts"].astype(np.float64)
        evidence = (counts + self.relevance)[..., None]
        moves = enrolled["first"] / evidence
        weights, variances = prior.weights, prior.variances
        if self.weights:
            trust = counts / (counts + self.relevance)
            weights = trust * counts / counts.sum(axis=-1, keepdims=True) + (1 - trust) * prior.weights
            weights /= weights.sum(axis=-1, keepdims=True)
        if self.variances:
            variances = (enrolled["second"] + self.relevance * prior.variances) / evidence - moves**2
            variances = np.maximum(variances, _VARIANCE_FLOOR * prior.variances)
        return Gmm(weights, prior.means + moves, variances).arrays()

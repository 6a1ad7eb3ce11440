"""GMM mean supervectors (Campbell, Sturim, Reynolds and Solomonoff, 2006)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.system import Extract
from sidlab.stages.types import Arrays, Float32, Positive


class StandardStatistics:
    """Each utterance's Baum-Welch statistics, about the UBM's means and in its standard deviations."""

    def __init__(self, ubm: Arrays) -> None:
        if not {"weights", "means", "variances"} <= ubm.keys():
            raise SidlabError("supervectors and i-vectors need a GMM as the system's ubm: set it to ${ubm}")
        self._collect = Collector(Gmm.of(ubm), second_order=False)
        self._scales = ubm["variances"] ** -0.5

    def __call__(self, utterances: Sequence[Features]) -> tuple[Float32, Float32]:
        """Counts (utterances × mixtures) and first-order sums (utterances × mixtures × dimensions)."""
        first = np.empty((len(utterances), *self._scales.shape), np.float32)
        counts = np.empty(first.shape[:2], np.float32)
        for row, features in enumerate(utterances):
            statistics = self._collect(features.values)
            counts[row], first[row] = statistics.counts, statistics.first * self._scales
        return counts, first


@dataclass(frozen=True)
class Supervector:
    """The MAP means less the UBM's, scaled so that half a squared distance bounds the KL divergence."""

    relevance: Positive = 4

    def __call__(self, fitted: Arrays) -> Extract:
        statistics = StandardStatistics(fitted)
        scales = np.sqrt(fitted["weights"]).astype(np.float32)

        def extract(utterances: Sequence[Features]) -> Float32:
            counts, first = statistics(utterances)
            first *= (scales / (counts + self.relevance))[..., None]
            return first.reshape(len(first), -1)

        return extract

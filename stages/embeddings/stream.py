"""A feature stream: the cepstra of one band of a filter bank, and their statistics under a small UBM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.cepstra import dct_matrix, deltas
from sidlab.stages.gmm.em import Em
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.types import Arrays, Float32, Floats, Fraction, Positive

_EM = Em(iterations=12)
_EM_FRAMES = 80_000
_RELEVANCE = 1  # frames


@dataclass(frozen=True)
class Stream:
    name: str
    cepstra: Annotated[int, Interval(ge=1, le=128)]  # from c0
    deltas: Annotated[int, Interval(ge=0, le=128)]  # of the first so many cepstra
    band: tuple[Fraction, Fraction] = (0, 1)  # as shares of the front end's filters
    root: Positive = 0.1  # energy is raised to this, which unlike a logarithm flattens the noisy valleys
    mixtures: Annotated[int, Interval(ge=1, le=512)] = 64
    temperature: Positive = 2  # softens the posteriors, so that noise moves few frames between mixtures
    weight: Positive = 1  # in the mean over the streams

    def fit(self, segments: Sequence[Float32], rng: np.random.Generator) -> Arrays:
        """All that enrolment and scoring need, so that they repeat no setting."""
        fitted: Arrays = {
            "dct": self._dct(segments[0].shape[1]),
            "root": np.asarray(self.root),
            "deltas": np.asarray(self.deltas),
            "weight": np.asarray(self.weight),
        }
        order = rng.permutation(len(segments))
        enough = 1 + np.searchsorted(np.cumsum([len(segments[number]) for number in order]), 3 * _EM_FRAMES)
        frames = np.concatenate([cepstra(fitted, segments[number]) for number in order[:enough]])
        return fitted | self._ubm(frames[rng.permutation(len(frames))[:_EM_FRAMES]], rng)

    def _dct(self, filters: int) -> Float32:
        low, high = (round(share * filters) for share in self.band)
        if not self.deltas <= self.cepstra <= high - low:
            raise SidlabError(
                f"the stream {self.name} has {high - low} filters, {self.cepstra} cepstra and {self.deltas} "
                "deltas: keep cepstra at most the filters in its band, and deltas at most cepstra"
            )
        return np.pad(dct_matrix(high - low, self.cepstra), [(low, filters - high), (0, 0)])

    def _ubm(self, frames: Float32, rng: np.random.Generator) -> Arrays:
        gmm = _EM(frames, self.mixtures, rng)
        soft = softened(gmm, self.temperature)
        sums = Collector(soft)(frames)
        centres = gmm.means + sums.first / sums.counts[:, None]  # softening moves them off the means
        return soft.arrays() | {"centres": centres, "deviations": np.sqrt(gmm.variances)}


def softened(gmm: Gmm, temperature: float) -> Gmm:
    """The GMM whose posteriors are those of this one with its log densities divided by the temperature."""
    logs = (np.log(gmm.weights) + (temperature - 1) / 2 * np.log(gmm.variances).sum(axis=1)) / temperature
    return Gmm(np.exp(logs - np.logaddexp.reduce(logs)), gmm.means, gmm.variances * temperature)


def cepstra(fitted: Arrays, spectra: Float32) -> Float32:
    static = np.exp(float(fitted["root"]) * spectra) @ fitted["dct"]
    return np.hstack([static, deltas(static[:, : int(fitted["deltas"])], window=1)])


class BaumWelch:
    """A fitted stream's statistics, which add up over utterances."""

    def __init__(self, fitted: Arrays) -> None:
        self._fitted, self._collect = fitted, Collector(Gmm.of(fitted))
        self._shifts = fitted["centres"] - fitted["means"]

    def __call__(self, spectra: Float32, weights: Floats | None = None) -> Float32:
        """For each mixture, its count of frames, then their summed standard scores about its centre."""
        sums = self._collect(cepstra(self._fitted, spectra), weights)
        counts = sums.counts[:, None]
        first = (sums.first - counts * self._shifts) / self._fitted["deviations"]
        return np.hstack([counts, first], dtype=np.float32)


def supervectors(statistics: Float32) -> Float32:
    """Over the root of the count, a mixture with few frames is no noisier than the others."""
    return np.asarray(statistics[..., 1:] / np.sqrt(statistics[..., :1] + _RELEVANCE))

"""Linear discriminant analysis: the directions in which speakers differ most for how much each varies."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32, Floats, Integers, NonNegative

_MOST_DIMENSIONS = 2048
_FLOOR = 1e-9  # of the mean variance, which keeps a covariance invertible


@dataclass(frozen=True)
class Lda:
    dimensions: Annotated[int, Interval(ge=1, le=_MOST_DIMENSIONS)] = 120  # at most the input's
    smoothing: NonNegative = 3

    def fit(self, background: Embeddings, seed: int) -> Arrays:
        with single_threaded_blas():
            scatter = Scatter(background, self.smoothing)
            counts, speakers = scatter.counts, len(scatter.counts)
            mean = counts @ scatter.means / counts.sum()
            apart = scatter.means - mean
            within = scatter.covariance(scatter.within, counts.sum() - speakers)
            between = scatter.covariance(apart.T * (counts / counts.mean()) @ apart, speakers)
            _, projection = diagonalise(within, between)
        # Unsmoothed, the speakers' means span no more than this.
        dimensions = self.dimensions if self.smoothing else min(self.dimensions, max(1, speakers - 1))
        return {"mean": mean, "projection": projection[:, :dimensions]}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Floats:
        return np.asarray((vectors - fitted["mean"]) @ fitted["projection"])


class Scatter:
    """The speakers' counts and means, and the scatter about those means."""

    def __init__(self, embeddings: Embeddings, smoothing: float) -> None:
        count, dimensions = embeddings.vectors.shape
        if not count:
            raise SidlabError("LDA and PLDA have no speech to learn from: set the system's background_roles")
        if dimensions > _MOST_DIMENSIONS:
            raise SidlabError(
                f"LDA and PLDA take vectors of at most {_MOST_DIMENSIONS} dimensions, not {dimensions}: "
                "give the system an extractor of shorter vectors, or another back_end and transforms"
            )
        vectors = embeddings.vectors.astype(np.float64)
        _, speakers = np.unique(embeddings.speakers, return_inverse=True)
        self.counts, self.means = speaker_means(vectors, speakers)
        residuals = vectors - self.means[speakers]
        self.within = residuals.T @ residuals
        # Without evidence, half of the variance is within speakers, and all directions are alike.
        self.prior: Floats = np.eye(dimensions) * (vectors.var(axis=0).mean() or 1) / 2
        self._prior_count = smoothing * dimensions

    def covariance(self, scatter: Floats, count: float) -> Floats:
        """As if `smoothing` vectors for each dimension had been drawn from the prior, besides `count`."""
        smoothed = (scatter + self._prior_count * self.prior) / (count + self._prior_count or 1)
        return np.asarray(smoothed + _FLOOR * self.prior)


def speaker_means(vectors: Floats, speakers: Integers) -> tuple[Integers, Floats]:
    """Each speaker's count of vectors, and their mean."""
    counts = np.bincount(speakers)
    sums = np.zeros((len(counts), vectors.shape[1]))
    np.add.at(sums, speakers, vectors)
    return counts, sums / np.maximum(counts, 1)[:, None]


def diagonalise(within: Floats, between: Floats) -> tuple[Floats, Floats]:
    """Falling variances, and columns that turn `between` into their diagonal and `within` into identity."""
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    variances, axes = np.linalg.eigh(whitening.T @ between @ whitening)
    return np.maximum(variances[::-1], 0), whitening @ axes[:, ::-1]

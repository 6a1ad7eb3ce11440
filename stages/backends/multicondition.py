"""A cosine for enrolments that hold corrupted copies: what the copies vary in counts for little."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.backends.cosine import Cosine
from sidlab.stages.backends.lda import speaker_means
from sidlab.stages.backends.wccn import unit
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32, Floats, Fraction, Integers

_MEAN_PRIOR = 5  # the mean of so many speakers counts by half: a few voices say little of voices in general
_BLOCK_ROWS = 8192
_TINY = 1e-9  # far above the variance of rounding, which is all that one vector a speaker has


@dataclass(frozen=True)
class MultiCondition:
    """Centring and WCCN, both learnt from the enrolment, then the cosine with each speaker's mean."""

    original_share: Fraction = 0.3  # of a speaker's mean; the copies have the rest
    centring: Fraction = 0.7  # how much of the speakers' common mean to remove
    shrinkage: Annotated[float, Interval(ge=0.01, le=1000)] | None = 2  # in mean eigenvalues; None is no WCCN

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        vectors, speakers = unit(enrolment.vectors), enrolment.speakers
        weights = self._weights(enrolment)[:, None]
        weighted, total = (speaker_means(each, speakers)[1] for each in (vectors * weights, weights))
        means = (weighted / total).astype(np.float32)
        centre = means.mean(axis=0) * (self.centring * len(means) / (len(means) + _MEAN_PRIOR))
        with single_threaded_blas():
            wccn = self._wccn(vectors, speakers, means)
            return {"centre": centre, "wccn": wccn, "means": unit((means - centre) @ wccn)}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return Cosine()(fitted, (unit(vectors) - fitted["centre"]) @ fitted["wccn"])

    def _weights(self, enrolment: Embeddings) -> Float32:
        """An utterance's vectors share a weight of 1."""
        copies = np.bincount(enrolment.utterances)[enrolment.utterances] - 1
        shares = np.where(enrolment.copies, (1 - self.original_share) / copies.clip(1), self.original_share)
        return np.where(copies, shares, 1).astype(np.float32)

    def _wccn(self, vectors: Float32, speakers: Integers, means: Float32) -> Float32:
        if self.shrinkage is None:
            return np.eye(vectors.shape[1], dtype=np.float32)
        variances, axes = np.linalg.eigh(_within_covariance(vectors, speakers, unit(means)))
        return np.asarray(axes / np.sqrt(variances / (variances.mean() + _TINY) + self.shrinkage), np.float32)


def _within_covariance(vectors: Float32, speakers: Integers, directions: Float32) -> Floats:
    """Of each vector's part at right angles to its speaker.

    Corruption also shortens the part along the speaker, and whitening that would suppress the very voices
    that a small gallery holds.
    """
    scatter = np.zeros((vectors.shape[1], vectors.shape[1]))
    for start in range(0, len(vectors), _BLOCK_ROWS):
        block, own = vectors[start : start + _BLOCK_ROWS], directions[speakers[start : start + _BLOCK_ROWS]]
        residuals = block - own * np.einsum("ij,ij->i", block, own)[:, None]
        scatter += residuals.T @ residuals
    return scatter / len(vectors)

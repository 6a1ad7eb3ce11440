"""Nuisance attribute projection: remove the directions in which a speaker's own vectors differ most."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32, Integers, SmallNatural

_SPARE_DIRECTIONS = 20  # make the randomised search for the leading ones accurate
_ROUNDING = 1e-6  # of the largest variance


@dataclass(frozen=True)
class Nap:
    directions: SmallNatural = 40  # fewer if the background varies in fewer, and at most half of all

    def fit(self, background: Embeddings, seed: int) -> Arrays:
        residuals = within_speaker_residuals(background.vectors, background.speakers)
        count = min(self.directions, residuals.shape[1] // 2)
        with single_threaded_blas():
            variances, directions = principal_directions(residuals, count, generator("nap", seed))
        return {"directions": directions[variances > _ROUNDING * variances.max(initial=0)]}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return projected(vectors, fitted["directions"])


def projected(vectors: Float32, directions: Float32, shares: Float32 | float = 1) -> Float32:
    """The vectors less a share of their part along each orthonormal direction."""
    return np.asarray(vectors - (vectors @ directions.T * shares) @ directions)


def within_speaker_residuals(vectors: Float32, speakers: Integers) -> Float32:
    """Each vector less its speaker's mean."""
    residuals = np.empty_like(vectors)
    for speaker in np.unique(speakers):
        own = vectors[speakers == speaker]
        residuals[speakers == speaker] = own - own.mean(axis=0)
    return residuals


def principal_directions(rows: Float32, count: int, rng: np.random.Generator) -> tuple[Float32, Float32]:
    """The largest eigenvalues of the rows' covariance and their eigenvectors, by subspace iteration."""
    basis = rows.T @ rng.standard_normal((len(rows), count + _SPARE_DIRECTIONS), np.float32)
    basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
    reduced = (rows @ basis).astype(np.float64)
    variances, axes = np.linalg.eigh(reduced.T @ reduced / len(rows))
    largest = np.argsort(-variances)[:count]
    return np.maximum(variances[largest], 0), axes[:, largest].T.astype(np.float32) @ basis.T

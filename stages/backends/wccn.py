"""Within-class covariance normalisation: what varies between a speaker's recordings counts for little."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.backends.nap import principal_directions, projected, within_speaker_residuals
from sidlab.stages.types import Arrays, Float32, Integers, Positive, SmallNatural

_TINY = 1e-12


@dataclass(frozen=True)
class BlockWccn:
    """A supervector's covariance is too large to estimate: WCCN of each mixture's block, then a soft NAP."""

    shrinkage: Positive = 0.2  # added to each block's eigenvalues, whose mean is 1
    directions: SmallNatural = 60

    def fit(self, supervectors: Float32, speakers: Integers, rng: np.random.Generator) -> Arrays:
        """`supervectors` is recordings × mixtures × dimensions."""
        residuals = within_speaker_residuals(supervectors, speakers).transpose(1, 0, 2)
        variances, axes = np.linalg.eigh((residuals.transpose(0, 2, 1) @ residuals).astype(np.float64))
        variances = np.maximum(variances, 0) / (variances.mean(axis=1, keepdims=True) + _TINY)
        blocks = (axes / np.sqrt(variances + self.shrinkage)[:, None]).astype(np.float32)

        vectors = _by_blocks(blocks, supervectors)
        residuals = within_speaker_residuals(vectors, speakers)
        # A few recordings lie wholly in a few directions, and would leave no variance to compare with.
        count = min(self.directions, min(residuals.shape) // 8)
        variances, directions = principal_directions(residuals, count, rng)
        total = np.einsum("ij,ij", residuals, residuals, dtype=np.float64) / len(residuals)
        rest = max(total - variances.sum(), _TINY) / (residuals.shape[1] - count)
        shares = (1 - np.sqrt(rest / (rest + variances))).astype(np.float32)
        return {"blocks": blocks, "mean": vectors.mean(axis=0), "directions": directions, "shares": shares}


def whitened(fitted: Arrays, supervectors: Float32) -> Float32:
    """Vectors of length 1, whose products are cosines."""
    vectors = _by_blocks(fitted["blocks"], supervectors)
    vectors -= fitted["mean"]
    return unit(projected(vectors, fitted["directions"], fitted["shares"]))


def _by_blocks(blocks: Float32, supervectors: Float32) -> Float32:
    rotated = (supervectors.transpose(1, 0, 2) @ blocks).transpose(1, 0, 2)
    return unit(rotated.reshape(len(supervectors), blocks.shape[0] * blocks.shape[2]))


def unit(vectors: Float32) -> Float32:
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + _TINY)[:, None])

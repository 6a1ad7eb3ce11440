"""Within-speaker whitening: what varies between one speaker's recordings should count for little."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Arrays, Float32, Integers, Natural, Positive

_TINY = 1e-12
_SPARE_DIRECTIONS = 20  # make the randomised search for the leading ones accurate


@dataclass(frozen=True)
class Whitening:
    """The whole covariance is too large to estimate: this takes each mixture's block, then a low rank."""

    shrinkage: Positive = 0.2  # added to each block's eigenvalues, whose mean is 1
    directions: Natural = 60

    def fit(self, supervectors: Float32, speakers: Integers, rng: np.random.Generator) -> Arrays:
        """`supervectors` is recordings × mixtures × dimensions."""
        strays = _within(supervectors, speakers).transpose(1, 0, 2)
        variances, axes = np.linalg.eigh((strays.transpose(0, 2, 1) @ strays).astype(np.float64))
        variances = np.maximum(variances, 0) / (variances.mean(axis=1, keepdims=True) + _TINY)
        blocks = (axes / np.sqrt(variances + self.shrinkage)[:, None]).astype(np.float32)

        vectors = _by_blocks(blocks, supervectors)
        strays = _within(vectors, speakers)
        # A few recordings lie wholly in a few directions, and would leave no variance to compare with.
        count = min(self.directions, min(strays.shape) // 8)
        variances, directions = _leading(strays, count, rng)
        total = np.einsum("ij,ij", strays, strays, dtype=np.float64) / len(strays)
        rest = max(total - variances.sum(), _TINY) / (strays.shape[1] - count)
        cuts = (1 - np.sqrt(rest / (rest + variances))).astype(np.float32)
        return {"blocks": blocks, "mean": vectors.mean(axis=0), "directions": directions, "cuts": cuts}


def whitened(fitted: Arrays, supervectors: Float32) -> Float32:
    """Vectors of length 1, whose products are cosines."""
    vectors = _by_blocks(fitted["blocks"], supervectors)
    vectors -= fitted["mean"]
    vectors -= (vectors @ fitted["directions"].T * fitted["cuts"]) @ fitted["directions"]
    return unit(vectors)


def _by_blocks(blocks: Float32, supervectors: Float32) -> Float32:
    turned = (supervectors.transpose(1, 0, 2) @ blocks).transpose(1, 0, 2)
    return unit(turned.reshape(len(supervectors), blocks.shape[0] * blocks.shape[2]))


def unit(vectors: Float32) -> Float32:
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + _TINY)[:, None])


def _within(values: Float32, speakers: Integers) -> Float32:
    strays = np.empty_like(values)
    for speaker in np.unique(speakers):
        own = values[speakers == speaker]
        strays[speakers == speaker] = own - own.mean(axis=0)
    return strays


def _leading(rows: Float32, count: int, rng: np.random.Generator) -> tuple[Float32, Float32]:
    """The largest eigenvalues of the rows' covariance and their eigenvectors, by subspace iteration."""
    basis = rows.T @ rng.standard_normal((len(rows), count + _SPARE_DIRECTIONS), np.float32)
    basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
    projected = (rows @ basis).astype(np.float64)
    variances, axes = np.linalg.eigh(projected.T @ projected / len(rows))
    largest = np.argsort(-variances)[:count]
    return np.maximum(variances[largest], 0), axes[:, largest].T.astype(np.float32) @ basis.T

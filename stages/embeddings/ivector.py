"""I-vectors (Dehak, Kenny, Dehak, Dumouchel and Ouellet, 2011).

In the UBM's standard deviations, an utterance moves each mixture's mean by `loadings @ [1, w]`, where w is
standard normal and its posterior mean is the i-vector. As in Kaldi, the first column lets EM move the means.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.embeddings.supervector import StandardStatistics
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import single_threaded_blas, thread_map
from sidlab.stages.runtime.progress import progress
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Extract
from sidlab.stages.types import Arrays, Float32, Floats

_BATCH = 32  # utterances or mixtures for each thread
_BLOCK = 512  # utterances whose posterior covariances are held at once
_MOST_PRODUCTS = 100_000_000  # mixtures × rank² / 2; training holds two float32 arrays of this size
_RIDGE = 1e-4  # frames; a mixture that has none gets loadings of 0


@dataclass(frozen=True)
class IVector:
    rank: Annotated[int, Interval(ge=1, le=600)] = 150  # less if there are too few utterances
    iterations: Annotated[int, Interval(ge=1, le=100)] = 5

    def fit(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        statistics = StandardStatistics(ubm)
        mixtures, dimensions = ubm["means"].shape
        if mixtures * self.rank**2 / 2 > _MOST_PRODUCTS:
            raise SidlabError(
                f"extractor.rank={self.rank} with ubm.mixtures={mixtures} would take gigabytes: "
                f"lower the mixtures, or the rank to {int((2 * _MOST_PRODUCTS / mixtures) ** 0.5)}"
            )
        each = thread_map(lambda one: statistics(list(one.copies())), utterances, "Baum-Welch statistics")
        counts, first = (np.concatenate(arrays) for arrays in zip(*each, strict=True))
        del each
        rank = max(1, min(self.rank, len(counts) - 1, mixtures * dimensions))
        loadings = random_loadings(mixtures, dimensions, rank, generator("ivector", seed))
        with progress("Total variability", self.iterations) as advance:
            for _ in range(self.iterations):
                loadings = TotalVariability(loadings).improved(counts, first)
                advance(1)
        return ubm | {"loadings": loadings}

    def __call__(self, fitted: Arrays) -> Extract:
        statistics, model = StandardStatistics(fitted), TotalVariability(fitted["loadings"])

        def extract(utterances: Sequence[Features]) -> Floats:
            return model.ivectors(*statistics(utterances))

        return extract


def random_loadings(mixtures: int, dimensions: int, rank: int, rng: np.random.Generator) -> Float32:
    loadings = rng.normal(0, 0.1 / rank**0.5, (mixtures, dimensions, 1 + rank)).astype(np.float32)
    loadings[..., 0] = 0
    return loadings


class TotalVariability:
    """The model, for statistics from `StandardStatistics`. A symmetric matrix is kept as one triangle."""

    def __init__(self, loadings: Float32) -> None:
        self._loadings = loadings  # mixtures × dimensions × (1 + rank)
        size = loadings.shape[2]
        rows, columns = np.tril_indices(size)
        self._triangle = rows * size + columns
        self._square = np.empty((size, size), np.intp)
        self._square[rows, columns] = self._square[columns, rows] = np.arange(len(rows))
        self._products = np.empty((len(loadings), len(rows)), np.float32)

        def multiply(some: slice) -> None:
            self._products[some] = self._triangles(loadings[some].mT.copy() @ loadings[some])

        thread_map(multiply, _spans(len(loadings), _BATCH))

    def ivectors(self, counts: Float32, first: Float32) -> Floats:
        precisions, linear = self._posteriors(counts, first)
        return np.linalg.solve(precisions, linear)[..., 0]

    def improved(self, counts: Float32, first: Float32) -> Float32:
        """The loadings after one iteration of EM and the minimum-divergence step."""
        mixtures, _, size = self._loadings.shape
        weighted, cross = np.zeros_like(self._products), np.zeros_like(self._loadings)
        total = np.zeros(len(self._triangle))

        def accumulate(counts: Float32, first: Float32) -> Floats:
            batches = thread_map(
                lambda some: self._moments(counts[some], first[some]), _spans(len(counts), _BATCH)
            )
            moments = np.concatenate(batches)
            means = moments[:, self._square[0]]

            def add(some: slice) -> None:
                weighted[some] += counts[:, some].T @ moments
                cross[some] += (first[:, some].reshape(len(first), -1).T @ means).reshape(cross[some].shape)

            thread_map(add, _spans(mixtures, _BATCH))
            return np.asarray(moments.sum(axis=0, dtype=np.float64))

        def maximise(some: slice) -> Floats:
            moments = weighted[some].take(self._square, axis=1) + _RIDGE * np.eye(size)
            return np.linalg.solve(moments, cross[some].mT).mT

        with single_threaded_blas():
            for block in _spans(len(counts), _BLOCK):
                total += accumulate(counts[block], first[block])
            # This factor maps a standard normal to the mean and covariance that the posteriors have in all.
            factor = np.linalg.cholesky(total[self._square] / len(counts))
            batches = thread_map(lambda some: maximise(some) @ factor, _spans(mixtures, _BATCH))
        return np.concatenate(batches, dtype=np.float32)

    def _posteriors(self, counts: Float32, first: Float32) -> tuple[Floats, Float32]:
        """Each utterance's precision of w, and that times its mean, as a column."""
        size = len(self._square)
        products = (counts @ self._products).take(self._square, axis=1)
        linear = first.reshape(len(first), -1) @ self._loadings.reshape(-1, size) - products[:, 0]
        return products[:, 1:, 1:] + np.eye(size - 1), linear[:, 1:, None]

    def _moments(self, counts: Float32, first: Float32) -> Float32:
        """Each utterance's expected outer product of [1, w]."""
        precisions, linear = self._posteriors(counts, first)
        roots = _triangular_inverse(np.linalg.cholesky(precisions).astype(np.float32))
        covariances = roots.mT @ roots
        means = np.insert(roots.mT @ (roots @ linear), 0, 1, axis=1)
        moments = means * means.mT
        moments[:, 1:, 1:] += covariances
        return self._triangles(moments)

    def _triangles(self, matrices: Float32) -> Float32:
        return np.asarray(matrices.reshape(len(matrices), -1).take(self._triangle, axis=1))


def _triangular_inverse(lower: Float32) -> Float32:
    """Of a stack, by halves. NumPy has only a general inverse, which would be half of training's time."""
    if (half := lower.shape[1] // 2) < 8:
        return np.asarray(np.linalg.inv(lower), np.float32)
    inverse = np.zeros_like(lower)
    inverse[:, :half, :half] = top = _triangular_inverse(lower[:, :half, :half])
    inverse[:, half:, half:] = bottom = _triangular_inverse(lower[:, half:, half:])
    inverse[:, half:, :half] = -bottom @ lower[:, half:, :half] @ top
    return inverse


def _spans(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]

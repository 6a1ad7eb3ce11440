"""I-vectors from given Baum-Welch statistics, and PLDA scores from given i-vectors."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.kaldi import Kaldi
from benchmarks.tables import race
from benchmarks.timing import Timing, timed
from benchmarks.workload import Workload, features_of
from sidlab.stages.backends.plda import Plda
from sidlab.stages.backends.wccn import unit
from sidlab.stages.embeddings.ivector import TotalVariability, random_loadings
from sidlab.stages.embeddings.supervector import StandardStatistics
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Float32, Floats, Integers

_RANK, _ITERATIONS = 100, 2
_BATCH = 16  # utterances, as the pipeline extracts them


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    utterances = workload.background + features_of(workload.split.roles["enroll"])
    counts, first = StandardStatistics(workload.ubm)([next(iter(one.copies())) for one in utterances])
    size = "{:,} utterances × {} mixtures × {} dimensions".format(*first.shape) + f", rank {_RANK}"
    loadings = _training(size, counts, first, kaldi)
    ivectors = _extraction(size, loadings, counts, first, kaldi)
    _scoring(ivectors, np.unique([one.speaker for one in utterances], return_inverse=True)[1], kaldi)


def _training(size: str, counts: Float32, first: Float32, kaldi: Kaldi | None) -> Float32:
    start = random_loadings(*first.shape[1:], _RANK, np.random.default_rng(0))

    def train() -> Float32:
        loadings = start
        for _ in range(_ITERATIONS):
            loadings = TotalVariability(loadings).improved(counts, first)
        return loadings

    def comparable(timing: Timing) -> Timing:
        """The means, and the supervectors' covariance: loadings are defined only up to a rotation."""
        rows = timing.result.reshape(-1, 1 + _RANK)
        return replace(timing, result=np.column_stack([rows[:, 0], rows[:, 1:] @ rows[:, 1:].T]))

    def others() -> Iterator[tuple[str, Timing]]:
        if kaldi:
            yield "Kaldi", comparable(kaldi.total_variability(start, counts, first, _ITERATIONS))

    ours = timed(train)
    race(f"Total variability, {_ITERATIONS} iterations: {size}", comparable(ours), others(), tolerance=1e-3)
    return ours.result


def _extraction(size: str, loadings: Float32, counts: Float32, first: Float32, kaldi: Kaldi | None) -> Floats:
    def extract() -> Floats:
        model = TotalVariability(loadings)
        batches = [slice(start, start + _BATCH) for start in range(0, len(counts), _BATCH)]
        return np.concatenate(thread_map(lambda some: model.ivectors(counts[some], first[some]), batches))

    ours = timed(extract, f"{_BATCH} utterances a call")
    others = [("Kaldi", kaldi.ivectors(loadings, counts, first))] if kaldi else []
    race(f"Extracting i-vectors: {size}", ours, others, tolerance=1e-3)
    return ours.result


def _scoring(ivectors: Floats, speakers: Integers, kaldi: Kaldi | None) -> None:
    vectors = unit(ivectors.astype(np.float32))
    vectors *= np.sqrt(2 / vectors.var(axis=0).mean())  # so that our EM starts where Kaldi's does
    rows = np.arange(len(vectors))
    labelled, plda = Embeddings(vectors, speakers, speakers, rows, 0 * rows), Plda(smoothing=0)
    ours = timed(lambda: plda(plda.fit(labelled, labelled, seed=0), vectors), "fitting included")
    others = [("Kaldi", kaldi.plda_scores(vectors, speakers))] if kaldi else []
    title = f"PLDA scoring: {len(vectors):,} tests × {speakers.max() + 1} speakers × {_RANK} dimensions"
    race(title, ours, others, tolerance=1e-2)

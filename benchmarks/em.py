"""One EM iteration, compared by the new means."""

from collections.abc import Iterator

import numpy as np

from benchmarks import mixtures
from benchmarks.kaldi import Kaldi
from benchmarks.tables import race
from benchmarks.timing import LIBRARY, Job, Timing, at_its_best, timed, timed_job
from benchmarks.workload import Workload
from sidlab.stages.features.frames import stack
from sidlab.stages.gmm.em import maximise
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.types import Float32, Floats

_FRAMES = 150_000
_BLOCKS = (512, 1024, 2048, 4096, _FRAMES)


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    gmm, frames = Gmm.of(workload.ubm), stack(workload.background)[:_FRAMES]
    count, dimensions = gmm.means.shape
    ours = timed(lambda: maximise(gmm, Collector(gmm)(frames), np.zeros(dimensions)).means)

    def means(moments: list[Float32]) -> Floats:
        sums = np.sum(moments, axis=0, dtype=np.float64)
        return sums[:, 1 : 1 + dimensions] / sums[:, :1]

    def others() -> Iterator[tuple[str, Timing]]:
        for name, convert in mixtures.installed().items():
            moments = convert(gmm).moments
            jobs = [Job(moments, mixtures.blocks(frames, n), means, f"blocks of {n:,}") for n in _BLOCKS]
            yield f"{name}, as it comes", timed_job(jobs[-1], LIBRARY)
            yield f"{name}, at its best", at_its_best(jobs)
        if kaldi:
            yield "Kaldi", kaldi.em_means(gmm, frames)

    title = f"One EM iteration: {len(frames):,} frames × {count} mixtures × {dimensions} dimensions"
    race(title, ours, others(), tolerance=1e-2)

"""Maximum-likelihood training."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector, Statistics
from sidlab.stages.types import Floats, NonNegative, Positive, SmallCount

_DEAD_FRAMES = 0.5  # a mixture that explains less than this is started again


@dataclass(frozen=True)
class Em:
    iterations: SmallCount = 50
    tolerance: NonNegative = 1e-3  # stop at a smaller gain in log-likelihood for each frame
    variance_floor: Positive = 0.01  # as a share of the training frames' variance

    def __call__(self, frames: Floats, mixtures: int, rng: np.random.Generator) -> Gmm:
        """Start from random frames as means, each with the variance of all the frames."""
        sample = frames[:: 1 + len(frames) // 2**20]
        variance = np.maximum(sample.var(axis=0, dtype=np.float64), 1e-6)
        means = frames[rng.choice(len(frames), mixtures, replace=mixtures > len(frames))]
        gmm = Gmm(np.full(mixtures, 1 / mixtures), means.astype(np.float64), np.tile(variance, (mixtures, 1)))
        previous = -np.inf
        for iteration in range(self.iterations):
            statistics = Collector(gmm)(frames)
            gmm = maximise(gmm, statistics, self.variance_floor * variance)
            score = statistics.log_likelihood / len(frames)
            # The first steps can be slow while broad, overlapping mixtures draw apart.
            if iteration >= 10 and abs(score - previous) < self.tolerance:
                break
            previous = score
        return gmm


def maximise(gmm: Gmm, statistics: Statistics, floor: Floats) -> Gmm:
    """The M-step. A dead mixture takes over half of the heaviest one."""
    counts = np.maximum(statistics.counts, 1e-10)
    moves = statistics.first / counts[:, None]
    means = gmm.means + moves
    variances = np.maximum(statistics.second / counts[:, None] - moves**2, floor)
    for dead in np.flatnonzero(counts < min(_DEAD_FRAMES, counts.mean() / 2)):
        heaviest = counts.argmax()
        apart = 0.2 * np.sqrt(variances[heaviest])
        counts[[dead, heaviest]] = counts[heaviest] / 2
        means[dead], means[heaviest] = means[heaviest] + apart, means[heaviest] - apart
        variances[dead] = variances[heaviest]
    return Gmm(counts / counts.sum(), means, variances)

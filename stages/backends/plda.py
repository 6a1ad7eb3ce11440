"""Two-covariance PLDA (Ioffe, 2006): speakers' means are Gaussian, and so are their vectors about them."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from annotated_types import Interval

from sidlab.stages.backends.lda import Scatter, diagonalise, speaker_means
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32, Floats, Integers, NonNegative


@dataclass(frozen=True)
class Plda:
    """Scores the log-likelihood ratio that a test shares a speaker with all of an enrolment's vectors."""

    iterations: Annotated[int, Interval(ge=1, le=100)] = 10
    smoothing: NonNegative = 3
    independent: ClassVar[bool] = True

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        with single_threaded_blas():
            mean, within, between = self.covariances(background)
            return enrolled(mean, *diagonalise(within, between), enrolment)

    def __call__(self, fitted: Arrays, vectors: Float32) -> Floats:
        tests = (vectors - fitted["mean"]) @ fitted["projection"]
        return np.asarray(np.hstack([tests, tests**2]) @ fitted["weights"].T + fitted["offsets"])

    def covariances(self, background: Embeddings) -> tuple[Floats, Floats, Floats]:
        """The mean, and the covariances within and between speakers, by EM."""
        scatter = Scatter(background, self.smoothing)
        counts, mean = scatter.counts, scatter.means.mean(axis=0)
        within = between = scatter.prior
        for _ in range(self.iterations):
            variances, projection = diagonalise(within, between)
            back = within @ projection  # the inverse of the projection, transposed
            means, uncertainties = _posteriors(variances, counts, (scatter.means - mean) @ projection)
            means = means @ back.T
            residuals = scatter.means - mean - means
            between = scatter.covariance(
                means.T @ means + back * uncertainties.sum(axis=0) @ back.T, len(counts)
            )
            unexplained = residuals.T * counts @ residuals + back * (counts @ uncertainties) @ back.T
            within = scatter.covariance(scatter.within + unexplained, counts.sum())
        return mean, within, between


def enrolled(mean: Floats, variances: Floats, projection: Floats, enrolment: Embeddings) -> Arrays:
    """Each speaker's log-likelihood ratio, as weights on a projected test and on its squares."""
    counts, averages = speaker_means(enrolment.vectors, enrolment.speakers)
    means, uncertainties = _posteriors(variances, counts, (averages - mean) @ projection)
    same, other = 1 + uncertainties, 1 + variances  # a test's variances under the two hypotheses
    return {
        "mean": mean,
        "projection": projection,
        "weights": np.hstack([means / same, (1 / other - 1 / same) / 2]),
        "offsets": (np.log(other / same) - means**2 / same).sum(axis=1) / 2,
    }


def _posteriors(variances: Floats, counts: Integers, averages: Floats) -> tuple[Floats, Floats]:
    """The means and variances of speakers' true means, given the averages of their projected vectors."""
    uncertainties = variances / (1 + counts[:, None] * variances)
    return counts[:, None] * uncertainties * averages, uncertainties

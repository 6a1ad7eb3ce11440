"""A diagonal Gaussian mixture, or a stack of them."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Arrays, Floats, Integers


@dataclass(frozen=True)
class Gmm:
    """A stack has a leading speaker axis on its means. Weights or variances without one are shared."""

    weights: Floats  # mixtures
    means: Floats  # mixtures × dimensions
    variances: Floats

    @classmethod
    def of(cls, arrays: Arrays) -> "Gmm":
        return cls(arrays["weights"], arrays["means"], arrays["variances"])

    def arrays(self) -> Arrays:
        return {"weights": self.weights, "means": self.means, "variances": self.variances}

    def marginal(self, columns: Integers) -> "Gmm":
        """The density of these dimensions alone, the others integrated out."""
        return Gmm(self.weights, self.means[..., columns], self.variances[..., columns])

    def unshared(self) -> "Gmm":
        """A copy in which every model has its own weights and variances."""
        shape = self.means.shape
        return Gmm(
            np.broadcast_to(self.weights, shape[:-1]).astype(np.float64, order="C"),
            self.means.astype(np.float64, order="C"),
            np.broadcast_to(self.variances, shape).astype(np.float64, order="C"),
        )

    def __getitem__(self, speaker: int) -> "Gmm":
        return Gmm(
            self.weights[speaker] if self.weights.ndim == 2 else self.weights,
            self.means[speaker],
            self.variances[speaker] if self.variances.ndim == 3 else self.variances,
        )

"""Length normalisation (Garcia-Romero and Espy-Wilson, 2011), which makes embeddings more Gaussian."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.backends.wccn import unit
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32


@dataclass(frozen=True)
class LengthNorm:
    """Subtracts the background's mean, and scales to length 1."""

    def fit(self, background: Embeddings, seed: int) -> Arrays:
        return {"mean": background.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return unit(vectors - fitted["mean"])

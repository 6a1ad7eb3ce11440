"""A cosine for enrolments that hold corrupted copies: what the copies vary in counts for little."""

from dataclasses import dataclass, replace

import numpy as np

from sidlab.stages.backends.cosine import Cosine
from sidlab.stages.backends.nap import within_speaker_residuals
from sidlab.stages.backends.wccn import unit
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32, Positive


@dataclass(frozen=True)
class MultiCondition:
    shrinkage: Positive = 2  # added to the within-speaker variances, whose mean is 1

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        vectors = unit(enrolment.vectors)
        residuals = within_speaker_residuals(vectors, enrolment.speakers).astype(np.float64)
        variances, axes = np.linalg.eigh(residuals.T @ residuals)
        wccn = (axes / np.sqrt(variances / (variances.mean() + 1e-12) + self.shrinkage)).astype(np.float32)
        return {"wccn": wccn, **Cosine().fit(replace(enrolment, vectors=vectors @ wccn), background, seed)}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return Cosine()(fitted, vectors @ fitted["wccn"])

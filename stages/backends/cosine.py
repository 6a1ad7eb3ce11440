"""The cosine between a test and each speaker's mean embedding."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sidlab.stages.backends.lda import speaker_means
from sidlab.stages.backends.wccn import unit
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Float32


@dataclass(frozen=True)
class Cosine:
    independent: ClassVar[bool] = True

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        _, means = speaker_means(unit(enrolment.vectors), enrolment.speakers)
        return {"means": unit(means.astype(np.float32))}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return np.asarray(unit(vectors) @ fitted["means"].T)

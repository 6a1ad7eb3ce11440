"""What a front end gives, and the training speech that models learn from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Float32, Integers


@dataclass(frozen=True)
class Features:
    values: Float32  # frames × dimensions
    bands: Integers  # the band of each column, counted from 0
    frames: Integers  # where each row stood before any were dropped

    @classmethod
    def of(cls, values: Float32) -> "Features":
        """One band, and no frame dropped."""
        values = np.array(values, np.float32, copy=None, ndmin=1)
        return cls(values, np.zeros(values.shape[-1], np.int64), np.arange(len(values)))


@dataclass(frozen=True)
class UtteranceFeatures:
    """One training utterance. Augmented copies are made one at a time, so that they need not all be held."""

    utterance: str
    speaker: str
    sex: str | None
    copies: Callable[[], Iterable[Features]]  # just one without augmentation
    session: str | None = None


def stack(utterances: Iterable[UtteranceFeatures]) -> Float32:
    return np.concatenate([copy.values for one in utterances for copy in one.copies()])

"""Running a user's function on a test, and holding it to its contract."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32

Transform = Callable[[Float32, int, Generator], Float32]


@dataclass(frozen=True)
class SeededTransform:
    function: Transform
    seed: int

    def __call__(self, samples: Float32, rate: int, utterance: str) -> Float32:
        rng = generator("channel", self.seed, utterance, str(self.function))
        changed = np.asarray(self.function(samples.copy(), rate, rng))
        if changed.shape != samples.shape or changed.dtype.kind != "f" or not np.isfinite(changed).all():
            raise SidlabError(
                f"The channel {self.function} gave {changed.dtype} of shape {changed.shape} for {utterance}. "
                f"Return finite floats in the shape that it was given, here {samples.shape}."
            )
        return changed.astype(np.float32)

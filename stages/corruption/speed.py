"""Copies of an utterance played a little faster or slower, which moves its pitch and formants."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval, MinLen

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.types import Float32

Factor = Annotated[float, Interval(ge=0.5, le=2)]


@dataclass(frozen=True)
class SpeedPerturbation:
    factors: Annotated[tuple[Factor, ...], MinLen(1)] = (1, 0.97, 1.03)

    def __call__(self, samples: Float32, rate: int, rng: np.random.Generator) -> list[Float32]:
        return [mono_at([samples[:, None]], round(factor * rate), rate) for factor in self.factors]

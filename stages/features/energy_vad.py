"""Which frames of an utterance are not pauses, by their energy against the utterance's own range."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.types import Booleans, Float32, SmallCount

_QUIET, _LOUD = 0.05, 0.95  # quantiles, since the extremes may be a dropout and a click
_BAND = (1 / 16, 11 / 16)  # of the filters: on the mel scale at 16 kHz, about 150 to 3400 Hz


@dataclass(frozen=True)
class EnergyVad:
    threshold: Annotated[float, Interval(ge=0, le=0.9)] = 0.2  # in decibels, from quiet (0) to loud (1)
    frames: SmallCount = 25  # energy is averaged over so many, which keeps the gaps within words

    def __call__(self, energies: Float32) -> Booleans:
        """`energies` is frames × filters. Some frame is always kept."""
        low, high = (round(edge * energies.shape[1]) for edge in _BAND)
        sums = np.convolve(energies[:, low:high].sum(axis=1), np.ones(self.frames))
        levels = np.log(sums[(self.frames - 1) // 2 :][: len(energies)] + 1e-30)
        quiet, loud = np.quantile(levels, [_QUIET, _LOUD])
        return np.asarray(levels >= quiet + self.threshold * (loud - quiet))

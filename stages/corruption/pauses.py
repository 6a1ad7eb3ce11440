"""What is left of a recording without its speech: the room, the microphone and the speaker's breath."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.features.silence import audible
from sidlab.stages.types import Booleans, Float32, Floats

_FRAME_SECONDS = 0.02
_FLOOR_PERCENTILE = 5

Level = Annotated[float, Interval(ge=1, le=100)]


@dataclass(frozen=True)
class Pauses:
    below_peak_db: Level = 25
    above_floor_db: Level = 10  # or soft speech would count, and beside a loud click all speech
    margin_seconds: Annotated[float, Interval(ge=0, le=2)] = 0.1  # left out around anything louder
    shortest_seconds: Annotated[float, Interval(ge=0.05, le=60)] = 0.1

    def __call__(self, samples: Float32, rate: int) -> Float32:
        """The pauses end to end, or nothing if they come to less than `shortest_seconds`."""
        samples, size = samples[audible(samples, rate)], int(_FRAME_SECONDS * rate)
        frames = samples[: len(samples) // size * size].reshape(-1, size)
        if not len(frames):
            return samples[:0]
        energy, treble = frames.var(axis=1, dtype=float), np.diff(frames).var(axis=1, dtype=float)
        loud = energy >= energy.max() * 10 ** (-self.below_peak_db / 10)
        loud |= self._above_floor(energy) | self._above_floor(treble)  # a hum can hide a fricative
        margin = int(np.ceil(self.margin_seconds / _FRAME_SECONDS))
        near = np.convolve(np.pad(loud, margin), np.ones(2 * margin + 1), "valid") > 0
        kept = frames[~near].ravel()
        return kept if len(kept) >= self.shortest_seconds * rate else samples[:0]

    def or_white_noise(self, samples: Float32, rate: int, rng: np.random.Generator) -> Float32:
        """Where there is no pause, noise that says nothing of the speaker makes the answer a guess."""
        pauses = self(samples, rate)
        return pauses if len(pauses) else rng.normal(0, 0.001, rate // 2).astype(np.float32)

    def __str__(self) -> str:
        return (
            f"the frames that are {self.below_peak_db:g} dB or more under its loudest, within "
            f"{self.above_floor_db:g} dB of its noise floor, and "
            f"{self.margin_seconds:g} s away from any louder frame"
        )

    def _above_floor(self, energy: Floats) -> Booleans:
        floor = np.percentile(energy, _FLOOR_PERCENTILE)
        return np.asarray(energy > floor * 10 ** (self.above_floor_db / 10))

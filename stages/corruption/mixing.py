"""Mixing noise into test speech at a given SNR."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from annotated_types import Interval
from numpy.random import Generator

from sidlab.stages.audio.clip import Clip
from sidlab.stages.corruption.level import active_power, mean_power, telephone_band
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.silence import audible
from sidlab.stages.types import Float32

Decibels = Annotated[float, Interval(ge=-60, le=120)]
NoiseSource = Callable[[], Mapping[str, Clip]]

_LEAST_WEIGHTED_SHARE = 1e-4


@dataclass(frozen=True)
class Corruption:
    source: NoiseSource
    snr: tuple[Decibels, ...] = ()
    schedule: Literal["rotate", "grid"] = "rotate"
    level: Literal["active", "whole"] = "active"
    weighting: Literal["none", "g712"] = "g712"
    trim: bool = False  # cut each test so that it starts on speech

    def speech_power(self, speech: Float32, rate: int) -> float:
        measured = self._weighted(speech, rate)
        return active_power(measured, rate) if self.level == "active" else mean_power(measured)

    def measured_noise(self, name: str, noise: Float32, rate: int) -> Float32:
        """What `place` takes. Filtering a whole noise once serves every test."""
        measured = self._weighted(noise, rate)
        if mean_power(measured) < _LEAST_WEIGHTED_SHARE * mean_power(noise):
            raise SidlabError(
                f"The noise {name} has next to nothing between 300 and 3400 Hz, where the SNR is measured. "
                "Set noise.weighting=none."
            )
        return measured

    def _weighted(self, samples: Float32, rate: int) -> Float32:
        return telephone_band(samples, rate) if self.weighting == "g712" else samples


def place(noise: Float32, length: int, speech_power: float, rng: Generator) -> tuple[int, float]:
    """Where a stretch of the measured noise starts, and the gain that gives 0 dB."""
    offset = int(rng.integers(len(noise) - length + 1 if len(noise) > length else len(noise)))
    return offset, float(np.sqrt(speech_power / mean_power(_stretch(noise, offset, length))))


def added_noise(noise: Float32, offset: int, gain: float, snr: float, length: int) -> Float32:
    return _stretch(noise, offset, length) * np.float32(gain * 10 ** (-snr / 20))


def read_noise(clip: Clip, rate: int) -> Float32:
    """Without its silent stretches, which no gain could bring to the SNR."""
    samples = clip.read(rate)
    if not len(samples) or not np.isfinite(samples).all() or samples.min() == samples.max():
        raise SidlabError(f"The noise {clip} is empty, silent or not finite. Remove or replace it.")
    return samples[audible(samples, rate)]


def _stretch(noise: Float32, offset: int, length: int) -> Float32:
    """A noise that is too short repeats."""
    if offset + length <= len(noise):
        return noise[offset : offset + length]
    return np.resize(np.roll(noise, -offset), length)

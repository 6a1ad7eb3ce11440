"""Mixing noise into test speech at a given SNR."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from annotated_types import Interval

from sidlab.stages.audio.clip import Clip
from sidlab.stages.corruption.level import active_power, mean_power, telephone_band
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.silence import audible
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32

Decibels = Annotated[float, Interval(ge=-60, le=120)]
NoiseSource = Callable[[], Mapping[str, Clip]]


@dataclass(frozen=True)
class Corruption:
    source: NoiseSource
    snr: tuple[Decibels, ...] = ()
    schedule: Literal["rotate", "grid"] = "rotate"
    level: Literal["active", "whole"] = "active"
    weighting: Literal["none", "g712"] = "none"
    trim: bool = False  # cut each test so that it starts on speech

    def place(
        self, speech: Float32, utterance: str, noises: Mapping[str, Float32], rate: int, seed: int
    ) -> list[tuple[int, float]]:
        """For each noise: where its stretch starts, and the gain that gives 0 dB."""

        def weighted(samples: Float32) -> Float32:
            return telephone_band(samples, rate) if self.weighting == "g712" else samples

        measured = weighted(speech)
        level = active_power(measured, rate) if self.level == "active" else mean_power(measured)
        placements = []
        for name, noise in noises.items():
            starts = len(noise) - len(speech) + 1 if len(noise) > len(speech) else len(noise)
            offset = int(generator("noise", seed, utterance, name).integers(starts))
            power = mean_power(weighted(_stretch(noise, offset, len(speech))))
            placements.append((offset, float(np.sqrt(level / power))))
        return placements


def added_noise(noise: Float32, offset: int, gain: float, snr: float, length: int) -> Float32:
    return _stretch(noise, offset, length) * np.float32(gain * 10 ** (-snr / 20))


def read_noise(clip: Clip, rate: int) -> Float32:
    """Without its silent stretches, which no gain could bring to the SNR."""
    samples = clip.read(rate)
    if not len(samples) or not np.isfinite(samples).all() or samples.min() == samples.max():
        raise SidlabError(f"the noise {clip} is empty, silent or not finite: remove or replace it")
    return samples[audible(samples, rate)]


def _stretch(noise: Float32, offset: int, length: int) -> Float32:
    """A noise that is too short repeats."""
    if offset + length <= len(noise):
        return noise[offset : offset + length]
    return np.resize(np.roll(noise, -offset), length)

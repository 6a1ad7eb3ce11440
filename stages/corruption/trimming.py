"""Tests that start on speech, for systems that must not lean on leading silence."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.corruption.level import active_power
from sidlab.stages.types import Float32

_BLOCK_SECONDS = 0.01
_ONSET_BLOCKS = 5  # longer than a click
_ONSET_SHARE = 0.05  # of the active power: 13 dB below it


@dataclass(frozen=True)
class Trimmed:
    clip: Clip

    def read(self, rate: int) -> Float32:
        samples, size = self.clip.read(rate), int(_BLOCK_SECONDS * rate)
        if len(samples) < _ONSET_BLOCKS * size:
            return samples
        powers = (samples[: len(samples) // size * size].reshape(-1, size) ** 2).mean(axis=1)
        loud = powers >= _ONSET_SHARE * active_power(samples, rate)
        sustained = np.convolve(loud, np.ones(_ONSET_BLOCKS), "valid") == _ONSET_BLOCKS
        return samples[sustained.argmax() * size :]

    def identity(self, digest: FileDigest) -> object:
        return ["trimmed", self.clip.identity(digest)]

    def __str__(self) -> str:
        return str(self.clip)

"""A front end that keeps the harmonics of the voice, which stand above noise when little else does."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.spectrum import Framing, Pools
from sidlab.stages.types import Count, Float32, Fraction, NonNegative, Positive, SmallCount

_KNEE_HZ = 1000  # filters are evenly spaced well below this, and logarithmically well above
_LOUD = 0.95  # the quantile of frame energy that sets the level: the loudest frame may be a click
_LATE_MS = 64  # sound that arrives this much later is late reverberation
_DRY_FLOOR = 0.1  # the least share of an energy that dereverberation leaves
_TINY = 1e-20


@dataclass(frozen=True)
class Subtraction:
    """Takes out steady noise. A low quantile of each filter finds it, with or without leading silence."""

    quantile: Fraction = 0.2
    times: NonNegative = 2  # that quantile lies below the noise's mean
    kept: Fraction = 0.1  # the least share of a cell's energy to leave
    frames: Count = 300  # a long recording gets a new estimate about this often

    def __call__(self, energies: Float32) -> Float32:
        blocks = []
        for block in np.array_split(energies, max(1, round(len(energies) / self.frames))):
            noise = np.sort(block, axis=0)[int(self.quantile * (len(block) - 1))]
            blocks.append(np.maximum(block - self.times * noise, self.kept * block))
        return np.concatenate(blocks, dtype=np.float32)


@dataclass(frozen=True)
class FilterBank:
    """The log energies of many narrow filters, relative to a loud frame so that gain has no effect."""

    filters: SmallCount = 112
    low_hz: NonNegative = 50
    high_hz: Positive | None = None
    framing: Framing = field(default_factory=lambda: Framing(window_ms=64, step_ms=16))
    subtraction: Subtraction | None = field(default_factory=Subtraction)
    dereverberation: Fraction = 0  # the share of each energy to subtract from the one 64 ms later

    def __call__(self, samples: Float32, rate: int) -> Float32:
        energies = self.framing.pooled(samples, rate, _pools(self, rate))
        if self.subtraction:
            energies = self.subtraction(energies)
        if self.dereverberation:
            delay = max(1, round(_LATE_MS / self.framing.step_ms))
            dry = energies[delay:] - np.float32(self.dereverberation) * energies[:-delay]
            np.maximum(dry, _DRY_FLOOR * energies[delay:], out=energies[delay:])
        level = np.sort(energies.mean(axis=1))[int(_LOUD * len(energies))]
        return np.asarray(np.log(energies / (level + _TINY) + _TINY), np.float32)

    def filter_bank(self, rate: int) -> Float32:
        """Bins × filters. The triangles' corners fall between bins, or the narrowest would collapse."""
        high_hz = self.high_hz or rate / 2
        if not self.low_hz < high_hz <= rate / 2:
            raise SidlabError(
                f"filters from {self.low_hz:g} to {high_hz:g} Hz do not fit audio at {rate} Hz: "
                "keep low_hz below high_hz, and high_hz at most half of audio.rate"
            )
        bins = np.log1p(np.fft.rfftfreq(self.framing.fft_size(rate), 1 / rate) / _KNEE_HZ)
        corners = np.linspace(
            np.log1p(self.low_hz / _KNEE_HZ), np.log1p(high_hz / _KNEE_HZ), self.filters + 2
        )
        triangles = np.maximum(0, 1 - np.abs(bins[:, None] - corners[1:-1]) / (corners[1] - corners[0]))
        if not triangles.any(axis=0).all():
            raise SidlabError("some filters hold no bin of the FFT: use fewer filters or a longer window_ms")
        return np.asarray(triangles / triangles.sum(axis=0), np.float32)


@cache
def _pools(front_end: FilterBank, rate: int) -> Pools:
    return Pools.of(front_end.filter_bank(rate))

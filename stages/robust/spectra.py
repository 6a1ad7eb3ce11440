"""A front end that keeps the harmonics of the voice, which stand above noise when little else does."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.spectrum import Framing, Pools
from sidlab.stages.types import Count, Float32, NonNegative, Positive

_KNEE_HZ = 1000  # filters are evenly spaced well below this, and logarithmically well above
_FLOOR = np.float32(1e-20)


@dataclass(frozen=True)
class LogSpectra:
    """The log energies of many narrow filters."""

    filters: Count = 112
    low_hz: NonNegative = 50
    high_hz: Positive | None = None
    framing: Framing = field(default_factory=lambda: Framing(window_ms=48, step_ms=16))

    def __call__(self, samples: Float32, rate: int) -> Float32:
        logs: Float32 = np.log(self.framing.pooled(samples, rate, _pools(self, rate)) + _FLOOR)
        return logs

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
def _pools(front_end: LogSpectra, rate: int) -> Pools:
    return Pools.of(front_end.filter_bank(rate))


def peak(spectra: Float32) -> np.float32:
    """The log energy of a loud frame: not the loudest, which may be a click."""
    energies = np.sort(np.exp(spectra).mean(axis=1))
    return np.float32(np.log(energies[int(0.95 * len(energies))]))


def shifted(values: Float32, frames: int) -> Float32:
    """Each frame's neighbour, with the first and last repeated."""
    return values.take(np.arange(frames, len(values) + frames), axis=0, mode="clip")

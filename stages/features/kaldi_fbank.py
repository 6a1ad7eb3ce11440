"""Kaldi's log mel filter bank, which pretrained speaker networks take as their input."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Literal

import numpy as np
from annotated_types import Interval
from numpy.lib.stride_tricks import sliding_window_view

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.energy_vad import EnergyVad
from sidlab.stages.features.frames import Features
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32, Floats, NonNegative, Positive

_WINDOW_MS, _STEP_MS, _PREEMPHASIS = 25, 10, 0.97
_FLOOR = np.finfo(np.float32).eps
_DITHER_SECONDS = 10
_BLOCK_FRAMES = 128  # which stay in the cache


@dataclass(frozen=True)
class KaldiFbank:
    """`compute-fbank-feats`, on samples brought to one level."""

    filters: Annotated[int, Interval(ge=3, le=256)] = 80
    low_hz: NonNegative = 20
    high_hz: Positive | None = None
    window: Literal["povey", "hamming"] = "povey"
    snip_edges: bool = True  # false centres a frame on every step, and mirrors the ends
    level_db: Annotated[float, Interval(ge=-100, le=100)] = -26  # sets how much falls under Kaldi's floor
    dither_db: Annotated[float, Interval(ge=-120, le=0)] | None = None  # white noise, relative to that level
    vad: EnergyVad | None = None

    def __call__(self, samples: Float32, rate: int) -> Features:
        energies = self._energies(samples, rate)
        frames = np.flatnonzero(self.vad(energies)) if self.vad else np.arange(len(energies))
        energies = energies[frames]
        if self.dither_db is not None:
            energies += np.resize(_dither(self, rate), energies.shape) * 10 ** (self.dither_db / 10)
        logs = np.log(np.maximum(energies, _FLOOR, out=energies), out=energies)
        return replace(Features.of(logs), frames=frames)

    def _energies(self, samples: Float32, rate: int) -> Float32:
        taper, filters = _taper(self.window, rate), _filters(self, rate)
        taper = taper * np.float32(10 ** (self.level_db / 20) / (_deviation(samples) or 1))
        frames = self._frames(samples, len(taper), rate * _STEP_MS // 1000)
        energies = np.empty((len(frames), self.filters), np.float32)
        for start in range(0, len(frames), _BLOCK_FRAMES):
            block = frames[start : start + _BLOCK_FRAMES]
            block = block - block.mean(axis=1, keepdims=True)
            block[:, 1:] -= _PREEMPHASIS * block[:, :-1]
            block[:, 0] *= 1 - _PREEMPHASIS
            spectra = np.fft.rfft(block * taper, 2 * (len(filters) - 1))
            energies[start : start + _BLOCK_FRAMES] = (spectra.real**2 + spectra.imag**2) @ filters
        return energies

    def _frames(self, samples: Float32, window: int, step: int) -> Float32:
        """A view, with at least one frame."""
        if len(samples) < window:
            samples = np.pad(samples, (0, window - len(samples)))
        if self.snip_edges:
            return sliding_window_view(samples, window)[::step]
        mirrored = np.pad(samples, (window // 2 - step // 2, window), "symmetric")
        return sliding_window_view(mirrored, window)[::step][: (len(samples) + step // 2) // step]


def _deviation(samples: Float32) -> float:
    """As `samples.std()` in float64, without a copy of a long recording."""
    count = max(1, len(samples))
    power = np.einsum("i,i", samples, samples, dtype=np.float64) / count
    return float(np.sqrt(max(0, power - (samples.sum(dtype=np.float64) / count) ** 2)))


@cache
def _dither(front_end: KaldiFbank, rate: int) -> Float32:
    """The same noise every time, so that features repeat. An empty band then looks like a quiet one."""
    return front_end._energies(generator("dither").standard_normal(_DITHER_SECONDS * rate, np.float32), rate)


@cache
def _taper(window: str, rate: int) -> Float32:
    size = rate * _WINDOW_MS // 1000
    return np.asarray(np.hamming(size) if window == "hamming" else np.hanning(size) ** 0.85, np.float32)


def _mel(hertz: Floats) -> Floats:
    return np.asarray(1127 * np.log1p(hertz / 700))


@cache
def _filters(front_end: KaldiFbank, rate: int) -> Float32:
    """Bins × filters. Unlike HTK's, the triangles are straight on the mel scale."""
    low_hz, high_hz = front_end.low_hz, front_end.high_hz or rate / 2
    if not low_hz < high_hz <= rate / 2:
        raise SidlabError(
            f"mel filters from {low_hz:g} to {high_hz:g} Hz need a higher rate than {rate} Hz or another "
            "band: keep front_end.low_hz below high_hz, and high_hz at most half of the system's rate"
        )
    bins = _mel(np.fft.rfftfreq(1 << (rate * _WINDOW_MS // 1000 - 1).bit_length(), 1 / rate))
    low, high = _mel(np.array([low_hz, high_hz]))
    corners, spacing = np.linspace(low, high, front_end.filters + 2, retstep=True)
    return np.asarray(np.maximum(0, 1 - np.abs(bins[:, None] - corners[1:-1]) / spacing), np.float32)

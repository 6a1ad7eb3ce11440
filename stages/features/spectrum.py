"""Short-time power spectra and the mel filter bank, as python_speech_features defines them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided

from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32, Fraction, Positive

_BLOCK_FRAMES = 512  # keeps the work in cache, however long the recording


@dataclass(frozen=True)
class Framing:
    window_ms: Positive = 25
    step_ms: Positive = 10
    preemphasis: Fraction = 0.97

    def window(self, rate: int) -> int:
        return max(2, int(self.window_ms * rate / 1000 + 0.5))

    def step(self, rate: int) -> int:
        return max(1, int(self.step_ms * rate / 1000 + 0.5))

    def fft_size(self, rate: int) -> int:
        """The power of two that holds a window, so that no frame is truncated."""
        return 1 << (self.window(rate) - 1).bit_length()

    def power(self, samples: Float32, rate: int) -> Float32:
        """Frames × bins, under a Hamming window. The last frame is completed with zeros."""
        from scipy.fft import rfft

        window, step, size = self.window(rate), self.step(rate), self.fft_size(rate)
        count = 1 + max(0, -(-(len(samples) - window) // step))
        signal = np.zeros(max(len(samples), (count - 1) * step + size), np.float32)
        np.multiply(samples[:-1], -self.preemphasis, out=signal[1 : len(samples)])
        signal[: len(samples)] += samples
        frames = as_strided(signal, (count, size), (step * signal.itemsize, signal.itemsize))
        power = np.empty((count, size // 2 + 1), np.float32)
        for start in range(0, count, _BLOCK_FRAMES):
            block = slice(start, start + _BLOCK_FRAMES)
            parts = rfft(frames[block] * _taper(window, size)).view(np.float32)
            parts *= parts
            np.add(parts[:, ::2], parts[:, 1::2], out=power[block])
        return power


@cache
def _taper(window: int, size: int) -> Float32:
    """Padded to the FFT's size, and carrying the periodogram's scale."""
    return np.pad(np.hamming(window) / np.sqrt(size), (0, size - window)).astype(np.float32)


@cache
def mel_filters(count: int, fft_size: int, rate: int, low_hz: float, high_hz: float | None) -> Float32:
    """Bins × filters."""
    from python_speech_features import get_filterbanks

    if not low_hz < (high_hz or rate / 2) <= rate / 2:
        raise SidlabError(
            f"filters from {low_hz:g} to {high_hz or rate / 2:g} Hz do not fit audio at {rate} Hz: "
            "keep low_hz below high_hz, and high_hz at most half of audio.rate"
        )
    filters = get_filterbanks(count, fft_size, rate, low_hz, high_hz)
    if empty := int((filters.sum(axis=1) == 0).sum()):
        raise SidlabError(
            f"{empty} of {count} mel filters hold no bin of a {fft_size}-point FFT at {rate} Hz: "
            "use fewer filters or a longer window_ms"
        )
    return np.ascontiguousarray(filters.T, np.float32)

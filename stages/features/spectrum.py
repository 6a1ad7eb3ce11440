"""Short-time power spectra and the mel filter bank, as python_speech_features defines them."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.fourier import plan, pooled_power
from sidlab.stages.types import Float32, Fraction, Integers

Milliseconds = Annotated[float, Interval(ge=1, le=1000)]  # also catches seconds, such as 0.025


class Pools(NamedTuple):
    """Weighted sums of bins: a matrix of bins × pools without its zeros."""

    ends: Integers
    bins: Integers
    weights: Float32

    @classmethod
    def of(cls, matrix: Float32) -> "Pools":
        pools, bins = np.nonzero(matrix.T)
        return cls(np.count_nonzero(matrix, axis=0).cumsum(), bins.copy(), matrix[bins, pools])


@dataclass(frozen=True)
class Framing:
    window_ms: Milliseconds = 25
    step_ms: Milliseconds = 10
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
        bins = np.arange(self.fft_size(rate) // 2 + 1)
        return self.pooled(samples, rate, Pools(bins + 1, bins, np.ones(len(bins), np.float32)))

    def pooled(self, samples: Float32, rate: int, pools: Pools) -> Float32:
        """`power` times a matrix such as a filter bank, without the spectra ever leaving the cache."""
        window, step, size = self.window(rate), self.step(rate), self.fft_size(rate)
        if pools.bins.max() > size // 2:
            raise ValueError(f"these pools do not fit a {size}-point FFT")
        out = np.empty((1 + max(0, -(-(len(samples) - window) // step)), len(pools.ends)), np.float32)
        samples = np.ascontiguousarray(samples, np.float32)
        pooled_power(samples, float(self.preemphasis), step, *plan(window, size), *pools, out)
        return out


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

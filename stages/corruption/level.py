"""How loud speech and noise are."""

from functools import lru_cache

import numpy as np

from sidlab.stages.runtime.simd import kernel
from sidlab.stages.types import Float32, Floats

_SMOOTHING_SECONDS, _HANGOVER_SECONDS, _MARGIN_DB = 0.03, 0.2, 15.9
_THRESHOLDS = 16


def mean_power(samples: Floats) -> float:
    return float(np.einsum("i,i", samples, samples, dtype=np.float64)) / len(samples)


def active_power(samples: Float32, rate: int) -> float:
    """The power while speech is active, by ITU-T P.56 method B.

    The thresholds halve from the peak, not from full scale, so a quiet recording is measured as well.
    """
    power = mean_power(samples)
    if not power:
        return 0.0
    thresholds = float(np.abs(samples).max()) * 2.0 ** np.arange(-_THRESHOLDS, 0)
    active = _active_samples(np.ascontiguousarray(samples, np.float32), thresholds, rate)
    reached = active > 0
    levels = 10 * np.log10(power * len(samples) / active[reached])
    excess = levels - 20 * np.log10(thresholds[reached])
    if not (within := np.flatnonzero(excess <= _MARGIN_DB)).size:
        return power  # clicks, not speech
    pair = [within[0], max(0, within[0] - 1)]
    return float(10 ** (np.interp(_MARGIN_DB, excess[pair], levels[pair]) / 10))


@kernel
def _active_samples(samples: Float32, thresholds: Floats, rate: int) -> Floats:
    """For each threshold, the samples at which the envelope is above it or was within the hangover."""
    decay = np.exp(-1 / (_SMOOTHING_SECONDS * rate))
    hangover = int(np.ceil(_HANGOVER_SECONDS * rate))
    counts, covered = np.zeros(len(thresholds)), np.zeros(len(thresholds))
    first = envelope = 0.0
    above = 0  # how many thresholds the envelope has reached; only crossings cost any work
    for index in range(len(samples) + 1):
        if index < len(samples):
            first = decay * first + (1 - decay) * abs(samples[index])
            envelope = decay * envelope + (1 - decay) * first
        else:
            envelope = 0.0
        while above < len(thresholds) and envelope >= thresholds[above]:
            counts[above] -= max(index, covered[above])
            above += 1
        while above > 0 and envelope < thresholds[above - 1]:
            above -= 1
            covered[above] = min(index + hangover, len(samples))
            counts[above] += covered[above]
    return counts


def telephone_band(samples: Float32, rate: int) -> Float32:
    """A zero-phase filter shaped like the G.712 channel: flat from 300 to 3400 Hz, and steep outside."""
    from scipy import fft

    size = fft.next_fast_len(-(-len(samples) // rate) * rate + rate // 10, real=True)  # few distinct sizes
    return np.asarray(
        fft.irfft(fft.rfft(samples, size) * _g712(size, rate), size)[: len(samples)], np.float32
    )


@lru_cache(8)
def _g712(size: int, rate: int) -> Float32:
    hertz = np.maximum(np.fft.rfftfreq(size, 1 / rate), 1)
    return np.asarray(((1 + (220 / hertz) ** 10) * (1 + (hertz / 3600) ** 60)) ** -0.5, np.float32)

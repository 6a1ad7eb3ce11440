"""Linear filters, applied by FFT."""

import numpy as np

from sidlab.stages.corruption.level import mean_power
from sidlab.stages.types import Float32

_RINGING_CYCLES = 30  # of a band's low edge, after which its filter has fallen silent


def convolve(samples: Float32, response: Float32) -> Float32:
    """The samples through an impulse response, at their old length and level."""
    from scipy import fft

    response = response[: len(samples)]
    size = fft.next_fast_len(len(samples) + len(response), real=True)
    filtered = fft.irfft(fft.rfft(samples, size) * fft.rfft(response, size), size)[: len(samples)]
    power = mean_power(filtered) if len(samples) else 0
    return np.asarray(filtered * (mean_power(samples) / power) ** 0.5 if power else filtered, np.float32)


def band_pass(samples: Float32, rate: int, low_hz: float, high_hz: float, order: int = 4) -> Float32:
    """What `scipy.signal.butter(order, (low_hz, high_hz), "bandpass")` gives, without that slow import.

    An upper edge at or above half the rate leaves a high-pass filter.
    """
    from scipy import fft

    size = fft.next_fast_len(len(samples) + int(_RINGING_CYCLES * rate / low_hz), real=True)
    s = 1j * np.tan(np.pi * np.arange(1, size // 2 + 1, dtype=np.float32) / size)  # the bilinear transform
    low, high = (float(np.tan(np.pi * edge / rate)) for edge in (low_hz, high_hz))
    prototype = (s + low * high / s) / (high - low) if high_hz < rate / 2 else low / s
    spectrum = fft.rfft(samples, size)
    spectrum[0] = 0
    for pole in np.exp(1j * np.pi * (2 * np.arange(order) + order + 1) / (2 * order)):
        spectrum[1:] /= prototype - complex(pole)
    return np.asarray(fft.irfft(spectrum, size)[: len(samples)], np.float32)

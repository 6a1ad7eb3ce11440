"""Noises for augmentation, made up on the spot. None of them is a test's noise."""

from functools import cache

import numpy as np
from numpy.random import Generator

from sidlab.stages.runtime.simd import kernel
from sidlab.stages.types import Float32, Floats, Integers

_LOOP_SECONDS = 2  # of noise, which repeats under a longer utterance
_VOICES = 8


class TrainingNoise:
    """Draws noises as long as one utterance, from nothing but that utterance."""

    def __init__(self, samples: Float32, rate: int, rng: Generator) -> None:
        self._length, self._rate, self._rng = len(samples), rate, rng
        self._size = 1 << (_LOOP_SECONDS * rate - 1).bit_length()
        self._voices = _voices(samples, self._size, rng)

    def __call__(self, babble: float) -> Floats:
        """Babble with that chance, or else Gaussian noise, with a random spectrum and a drifting gain."""
        from scipy import fft

        size, rate, rng = self._size, self._rate, self._rng
        source = _babble(self._voices, rate, rng) if rng.random() < babble else _hiss(size, rng)
        noise = np.resize(fft.irfft(source * _colour(size, rate, rng)), self._length)
        return np.asarray(noise * _swell(self._length, rate, rng))


def _voices(samples: Float32, size: int, rng: Generator) -> Float32:
    """The utterance played faster or slower, which changes pitch and formants into someone else's."""
    speeds = np.exp(rng.uniform(0.1, 0.6, _VOICES) * rng.choice([-1, 1], _VOICES))
    starts = rng.integers(len(samples), size=_VOICES)
    return np.asarray(_played(np.append(samples, samples[0]), starts, speeds, size))


@kernel
def _played(looped: Float32, starts: Integers, speeds: Floats, size: int) -> Float32:
    """Linear interpolation, round and round samples that end with their first."""
    voices, length = np.empty((len(starts), size), np.float32), len(looped) - 1
    for voice in range(len(starts)):
        for index in range(size):
            place = starts[voice] + speeds[voice] * index
            part, whole = place - int(place), int(place) % length
            voices[voice, index] = looped[whole] * (1 - part) + looped[whole + 1] * part
    return voices


@kernel
def _crowd(voices: Float32, delays: Integers) -> Float32:
    """The sum of the voices in turn, each rolled by a delay."""
    size = voices.shape[1]
    twice = np.zeros(2 * size, np.float32)
    for number, delay in enumerate(delays):
        voice, later = voices[number % len(voices)], twice[delay:]
        for index in range(size):
            later[index] += voice[index]
    return twice[:size] + twice[size:]


def _babble(voices: Float32, rate: int, rng: Generator) -> Floats:
    """The spectrum of a few or many voices in a room."""
    from scipy import fft

    size = voices.shape[1]
    crowd = _crowd(voices, rng.integers(size, size=rng.integers(4, 20)))
    seconds = np.arange(rate // 2, dtype=np.float32) / rate
    echo = rng.standard_normal(len(seconds), np.float32) * np.exp(-seconds / rng.uniform(0.002, 0.12))
    return np.asarray(fft.rfft(crowd) * fft.rfft(echo, size))


def _hiss(size: int, rng: Generator) -> Floats:
    """The spectrum of a noise somewhere between white and brown."""
    bins = np.arange(size // 2 + 1, dtype=np.float32)
    white = rng.standard_normal(2 * len(bins), np.float32).view(np.complex64)
    return np.asarray(white * (bins + size * rng.uniform(0.005, 0.06)) ** -rng.uniform(0, 1.4))


def _colour(size: int, rate: int, rng: Generator) -> Float32:
    """A random gain for each bin, through knots evenly spaced on a scale like the mel."""
    warped = _warped(size, rate)
    decibels = rng.normal(0, rng.uniform(2, 8), rng.integers(4, 20))
    gains = np.interp(warped, np.linspace(0, warped[-1], len(decibels)), 10 ** (decibels / 20))
    return np.asarray(gains, np.float32)


@cache
def _warped(size: int, rate: int) -> Floats:
    return np.log1p(np.fft.rfftfreq(size, 1 / rate) / 300)


def _swell(length: int, rate: int, rng: Generator) -> Float32:
    """A gain that drifts slowly or at the pace of syllables."""
    spacing = int(rate / np.exp(rng.uniform(0, 2.5)))
    knots = np.exp(rng.normal(0, rng.uniform(0, 0.5), (length // spacing + 2, 1))).astype(np.float32)
    ramps: Float32 = knots[:-1] + np.diff(knots, axis=0) * np.linspace(0, 1, spacing, dtype=np.float32)
    return ramps.ravel()[:length]

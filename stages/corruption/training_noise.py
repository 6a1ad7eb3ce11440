"""Noises for augmentation, made up on the spot. None of them is a test's noise."""

import numpy as np
from numpy.random import Generator

from sidlab.stages.types import Float32, Floats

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
        size, rate, rng = self._size, self._rate, self._rng
        source = _babble(self._voices, rate, rng) if rng.random() < babble else _hiss(size, rng)
        noise = np.resize(np.fft.irfft(source * _colour(size, rate, rng)), self._length)
        return np.asarray(noise * _swell(self._length, rate, rng))


def _voices(samples: Float32, size: int, rng: Generator) -> list[Float32]:
    """The utterance played faster or slower, which changes pitch and formants into someone else's."""
    looped, voices = np.append(samples, samples[0]), []
    for speed in np.exp(rng.uniform(0.1, 0.6, _VOICES) * rng.choice([-1, 1], _VOICES)):
        places = rng.integers(len(samples)) + speed * np.arange(size)
        whole = places.astype(np.int64)
        part = (places - whole).astype(np.float32)
        whole %= len(samples)
        voices.append(looped[whole] * (1 - part) + looped[whole + 1] * part)
    return voices


def _babble(voices: list[Float32], rate: int, rng: Generator) -> Floats:
    """The spectrum of a few or many voices in a room."""
    size = len(voices[0])
    crowd = np.zeros(size, np.float32)
    for number in range(rng.integers(4, 20)):
        crowd += np.roll(voices[number % len(voices)], rng.integers(size))
    seconds = np.arange(rate // 2, dtype=np.float32) / rate
    echo = rng.standard_normal(len(seconds), np.float32) * np.exp(-seconds / rng.uniform(0.002, 0.12))
    return np.asarray(np.fft.rfft(crowd) * np.fft.rfft(echo, size))


def _hiss(size: int, rng: Generator) -> Floats:
    """The spectrum of a noise somewhere between white and brown."""
    bins = np.arange(size // 2 + 1, dtype=np.float32)
    white = rng.standard_normal(2 * len(bins), np.float32).view(np.complex64)
    return np.asarray(white * (bins + size * rng.uniform(0.005, 0.06)) ** -rng.uniform(0, 1.4))


def _colour(size: int, rate: int, rng: Generator) -> Float32:
    """A random gain for each bin, through knots evenly spaced on a scale like the mel."""
    warped = np.log1p(np.arange(size // 2 + 1, dtype=np.float32) * (rate / size / 300))
    decibels = rng.normal(0, rng.uniform(2, 8), rng.integers(4, 20))
    gains = np.interp(warped, np.linspace(0, warped[-1], len(decibels)), 10 ** (decibels / 20))
    return np.asarray(gains, np.float32)


def _swell(length: int, rate: int, rng: Generator) -> Float32:
    """A gain that drifts slowly or at the pace of syllables."""
    spacing = int(rate / np.exp(rng.uniform(0, 2.5)))
    knots = np.exp(rng.normal(0, rng.uniform(0, 0.5), (length // spacing + 2, 1))).astype(np.float32)
    ramps: Float32 = knots[:-1] + np.diff(knots, axis=0) * np.linspace(0, 1, spacing, dtype=np.float32)
    return ramps.ravel()[:length]

"""Multi-condition training: copies of an utterance in noises that are made up on the spot."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sidlab.stages.corruption.level import active_power, mean_power
from sidlab.stages.corruption.mixing import Decibels
from sidlab.stages.features.silence import audible
from sidlab.stages.types import Float32, Floats, Fraction, Natural

_BED_SECONDS = 2  # of noise, which a longer utterance hears in a loop
_VOICES = 8


@dataclass(frozen=True)
class NoisyCopies:
    """The utterance itself, then copies of the same length whose SNRs cover a range evenly."""

    copies: Natural = 12
    snr: tuple[Decibels, Decibels] = (0, 25)
    babble: Fraction = 0.5  # the chance that a noise is made of voices

    def __call__(self, samples: Float32, rate: int, rng: Generator) -> Iterator[Float32]:
        samples = samples[audible(samples, rate)]  # or padding would come back as noise
        yield samples
        level, size = active_power(samples, rate), 1 << (_BED_SECONDS * rate - 1).bit_length()
        voices = _voices(samples, size, rng)
        for place in (rng.permutation(self.copies) + rng.random(self.copies)) / max(1, self.copies):
            source = _babble(voices, rate, rng) if rng.random() < self.babble else _hiss(size, rng)
            noise = np.resize(np.fft.irfft(source * _colour(size, rate, rng)), len(samples))
            noise *= _swell(len(samples), rate, rng)
            power = level * 10 ** (-np.interp(place, (0, 1), self.snr) / 10)
            noise *= np.sqrt(power / max(mean_power(noise), 1e-30))
            yield np.add(samples, noise, dtype=np.float32)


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

"""Generated impulse responses of rooms and microphones, which need no download."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32

_MICROPHONE_SECONDS = 0.032
_TEST_RESPONSES = 10


def room_response(
    rate: int,
    rng: Generator,
    rt60: tuple[float, float] = (0.15, 0.9),
    direct_db: tuple[float, float] = (-6, 12),
) -> Float32:
    """The direct sound, then noise that falls by 60 dB in the reverberation time (Polack's model).

    That time, in seconds, and the direct-to-reverberant ratio are drawn evenly from their ranges.
    """
    length, gap = max(2, int(rng.uniform(*rt60) * rate)), int(rng.uniform(0.001, 0.008) * rate)
    tail = rng.standard_normal(length, np.float32) * 10 ** np.linspace(0, -3, length, dtype=np.float32)
    tail *= np.float32(10 ** (-rng.uniform(*direct_db) / 20) / np.sqrt(np.square(tail).sum()))
    return np.concatenate([[1], np.zeros(gap), tail], dtype=np.float32)


def microphone_response(rate: int, rng: Generator, deviation_db: tuple[float, float] = (2, 7)) -> Float32:
    """A random equaliser that loses some bass, with minimum phase, so that it delays nothing.

    Its gains have a standard deviation drawn from the range, at knots spaced on a scale like the mel.
    """
    size = 2 * int(_MICROPHONE_SECONDS * rate)
    hertz = np.fft.rfftfreq(size, 1 / rate)
    warped = np.log1p(hertz / 300)
    knots = rng.normal(0, rng.uniform(*deviation_db), rng.integers(5, 14))
    decibels = np.interp(warped, np.linspace(0, warped[-1], len(knots)), knots)
    decibels -= 10 * np.log10(1 + (rng.uniform(20, 250) / (hertz + 20)) ** 2)
    cepstrum = np.fft.irfft(decibels * np.log(10) / 20)
    cepstrum[1 : size // 2] *= 2
    cepstrum[size // 2 + 1 :] = 0
    return np.fft.irfft(np.exp(np.fft.rfft(cepstrum)))[: size // 2].astype(np.float32)


@dataclass(frozen=True)
class _Generated:
    kind: str
    number: int

    def read(self, rate: int) -> Float32:
        rng = generator("test response", self.kind, self.number)
        return room_response(rate, rng) if self.kind == "room" else microphone_response(rate, rng)

    def identity(self, digest: FileDigest) -> object:
        return [self.kind, self.number]

    def __str__(self) -> str:
        return f"generated {self.kind} {self.number}"


def generated_responses(kind: str) -> dict[str, Clip]:
    """For tests: always the same ones, and none that augmentation draws."""
    return {str(clip): clip for clip in (_Generated(kind, number) for number in range(_TEST_RESPONSES))}

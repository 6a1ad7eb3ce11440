"""Multi-condition training: copies of an utterance in generated rooms, noises and channels."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval
from numpy.random import Generator

from sidlab.stages.corruption.codecs import CodecName, through_codec
from sidlab.stages.corruption.filters import band_pass, convolve
from sidlab.stages.corruption.level import active_power, mean_power
from sidlab.stages.corruption.mixing import Decibels
from sidlab.stages.corruption.synthetic_responses import microphone_response, room_response
from sidlab.stages.corruption.training_noise import TrainingNoise
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.silence import audible
from sidlab.stages.types import Booleans, Float32, Floats, Fraction

Seconds = Annotated[float, Interval(ge=0.01, le=5)]
Hertz = Annotated[float, Interval(ge=20, le=48000)]


@dataclass(frozen=True)
class NoisyCopies:
    """The utterance itself, then copies of the same length: room, noise, equaliser, band limit, codec.

    A chance is met as exactly as the number of copies allows, and the SNRs cover their range evenly.
    """

    copies: Annotated[int, Interval(ge=0, le=200)] = 12
    snr: tuple[Decibels, Decibels] = (0, 25)
    babble: Fraction = 0.5  # the chance that a noise is made of voices
    noise: Fraction = 1  # the chance of each corruption
    reverberation: Fraction = 0
    equaliser: Fraction = 0
    band_limit: Fraction = 0
    coded: Fraction = 0  # the chance that a band-limited copy also passes through the codec
    rt60: tuple[Seconds, Seconds] = (0.15, 0.9)  # the ranges that each copy draws from
    direct_db: tuple[Decibels, Decibels] = (-6, 12)
    low_hz: tuple[Hertz, Hertz] = (100, 450)
    high_hz: tuple[Hertz, Hertz] = (3000, 3900)
    codec: CodecName = "g721"

    def __post_init__(self) -> None:
        if max(self.low_hz) >= min(self.high_hz):
            raise SidlabError("a band limit needs the whole range of low_hz below that of high_hz")

    def __call__(self, samples: Float32, rate: int, rng: Generator) -> Iterator[Float32]:
        samples = samples[audible(samples, rate)]  # or padding would come back as noise
        yield samples
        noisy, reverberant, equalised, limited = (
            _chosen(self.copies, chance, rng)
            for chance in (self.noise, self.reverberation, self.equaliser, self.band_limit)
        )
        coded = iter(_chosen(limited.sum(), self.coded, rng))
        level, draw_noise = active_power(samples, rate), TrainingNoise(samples, rate, rng)
        snrs = iter(np.interp(_stratified(noisy.sum(), rng), (0, 1), self.snr))
        for number in range(self.copies):
            copy = samples
            if reverberant[number]:
                copy = convolve(copy, room_response(rate, rng, self.rt60, self.direct_db))
            if noisy[number]:
                noise = draw_noise(self.babble)
                noise *= np.sqrt(level * 10 ** (-next(snrs) / 10) / max(mean_power(noise), 1e-30))
                copy = np.add(copy, noise, dtype=np.float32)
            if equalised[number]:
                copy = convolve(copy, microphone_response(rate, rng))
            if limited[number]:
                copy = band_pass(copy, rate, rng.uniform(*self.low_hz), rng.uniform(*self.high_hz))
                if next(coded):
                    copy = through_codec(copy, rate, self.codec)
            yield copy


def _stratified(count: int, rng: Generator) -> Floats:
    """One draw from each of so many equal parts of the range from 0 to 1, in random order."""
    return (rng.permutation(count) + rng.random(count)) / max(1, count)


def _chosen(count: int, chance: float, rng: Generator) -> Booleans:
    """A certainty draws nothing, so a corruption that is off leaves the others as they were."""
    return _stratified(count, rng) < chance if 0 < chance < 1 else np.full(count, bool(chance))

"""Seeded source-filter voices: glottal pulses and breath, shaped frame by frame by moving formants."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from sidlab.stages.audio.clip import FileDigest
from sidlab.stages.corpora.manifest import Sex
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32, Floats, Integers

# The sound is whatever this file says, so an edit here must not be answered from a cache.
_RECIPE = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:16]

# Four formants of a man's voice in Hz, their levels in dB, the voiced share, and the length in seconds.
_PHONES = np.array(
    [
        [500, 1500, 2500, 3500, -70, -70, -70, -70, 0.0, 0.12],  # pause
        [280, 2250, 2950, 3600, -2, -17, -19, -24, 1.0, 0.12],  # i
        [400, 1980, 2560, 3550, -1, -13, -18, -25, 1.0, 0.09],  # ɪ
        [540, 1820, 2480, 3500, 0, -10, -17, -25, 1.0, 0.11],  # ɛ
        [670, 1700, 2420, 3450, 0, -8, -16, -25, 1.0, 0.14],  # æ
        [730, 1110, 2450, 3400, 1, -3, -21, -27, 1.0, 0.14],  # ɑ
        [560, 860, 2420, 3350, 1, -5, -26, -30, 1.0, 0.13],  # ɔ
        [310, 890, 2250, 3300, -2, -13, -29, -33, 1.0, 0.12],  # u
        [510, 1420, 2450, 3450, -2, -11, -21, -28, 1.0, 0.07],  # ə
        [260, 1050, 2200, 3300, -7, -27, -31, -38, 1.0, 0.07],  # m
        [270, 1550, 2600, 3400, -7, -27, -29, -37, 1.0, 0.07],  # n
        [370, 1150, 2750, 3450, -5, -17, -26, -31, 1.0, 0.06],  # l
        [420, 1220, 1650, 3250, -4, -12, -16, -34, 1.0, 0.06],  # r
        [260, 1600, 3400, 4800, -13, -33, -25, -19, 0.5, 0.08],  # z
        [400, 1700, 3600, 5200, -45, -40, -23, -15, 0.0, 0.10],  # s
        [400, 1900, 2550, 3400, -45, -28, -17, -19, 0.0, 0.10],  # ʃ
        [400, 1200, 2400, 3900, -40, -34, -32, -30, 0.0, 0.08],  # f
        [450, 1800, 2700, 3700, -34, -24, -27, -28, 0.0, 0.04],  # a stop's burst
    ]
)
_PAUSE, _VOWELS, _CONSONANTS = 0, (1, 9), (9, len(_PHONES))
_HALF_BANDWIDTHS_HZ = np.array([45, 60, 90, 130])
_HOP_SECONDS = 0.016

# Speakers' differences against sessions' differences: these set how hard the corpus is.
_ACCENT = 0.035  # relative shift of each formant of each phone
_SLIP = 0.02  # the same, each time a phone is spoken
_TIMBRE_DB = 1.2  # size of each ripple in a speaker's spectrum
_CHANNEL_DB = 0.3  # the same, for a session's room and microphone
_POOR_CHANNEL_DB = 2.1  # the same, for the share of sessions below
_POOR_SESSIONS = 0.2
_RIPPLES = 10


@dataclass(frozen=True)
class _Voice:
    pitch_hz: float
    breath: float
    formants_hz: Floats  # phones × formants
    levels_db: Floats
    half_bandwidths_hz: Floats
    ripples_db: Floats


@lru_cache(maxsize=256)
def _voice(seed: int, speaker: int, sex: Sex) -> _Voice:
    random = generator("voice", seed, speaker)
    pitch_hz, tract = (205, 1.15) if sex == "f" else (118, 1.0)
    shifts = random.normal(0, 0.03) + random.normal(0, 0.02, 4) + random.normal(0, _ACCENT, (len(_PHONES), 4))
    return _Voice(
        pitch_hz=pitch_hz * random.lognormal(0, 0.11),
        breath=0.12 * random.lognormal(0, 0.3),
        formants_hz=_PHONES[:, :4] * tract * np.exp(shifts),
        levels_db=_PHONES[:, 4:8] + random.normal(0, 1.5, (len(_PHONES), 4)),
        half_bandwidths_hz=_HALF_BANDWIDTHS_HZ * random.lognormal(0, 0.15, 4),
        ripples_db=random.normal(0, _TIMBRE_DB, _RIPPLES),
    )


@dataclass(frozen=True)
class Sentence:
    """About two seconds of nonsense syllables, each sentence in a session of its own."""

    seed: int
    speaker: int
    sex: Sex
    index: int

    def __str__(self) -> str:
        return f"sentence {self.index} of synthetic speaker {self.speaker}"

    def identity(self, digest: FileDigest) -> object:
        return [_RECIPE, self.seed, self.speaker, self.sex, self.index]

    def read(self, rate: int) -> Float32:
        return self._synthesised(rate).copy()

    @lru_cache(maxsize=1200)  # noqa: B019 (sentences are values, and every condition reads them again)
    def _synthesised(self, rate: int) -> Float32:
        voice = _voice(self.seed, self.speaker, self.sex)
        random = generator("sentence", self.seed, self.speaker, self.index)
        hop = round(_HOP_SECONDS * rate)
        hertz = np.fft.rfftfreq(2 * hop, 1 / rate).astype(np.float32)

        formants_hz, levels_db, voiced = _articulate(voice, random)
        pitch_hz = _intonation(voice, len(voiced), random)
        channel_db = _POOR_CHANNEL_DB if random.random() < _POOR_SESSIONS else _CHANNEL_DB
        ripples_db = voice.ripples_db + random.normal(0, channel_db, _RIPPLES)
        peak, floor = 10 ** (random.uniform([-9, -77], [-3, -71]) / 20)

        ripples = np.cos(np.pi * np.arange(1, _RIPPLES + 1)[:, None] * np.sqrt(hertz / 4000))
        colour = 10 ** ((ripples_db[:, None] * ripples).sum(axis=0) / 20) * hertz / np.hypot(hertz, 80)
        tract = _resonances(hertz, formants_hz, levels_db, voice.half_bandwidths_hz)
        voiced = np.repeat(voiced, hop)
        breath, room = random.standard_normal((2, len(voiced)), np.float32)
        source = voiced * _pulses(np.repeat(pitch_hz / rate, hop)) + (1 - voiced + voice.breath) * breath
        speech = _filtered(source.astype(np.float32), tract * colour.astype(np.float32), hop)
        sentence: Float32 = speech * np.float32(peak / np.abs(speech).max()) + room * np.float32(floor)
        return sentence


def _phones(random: np.random.Generator) -> Integers:
    phones = [_PAUSE]
    for _ in range(random.integers(7, 10)):
        phones += [int(random.integers(*_CONSONANTS)), int(random.integers(*_VOWELS))]
        if random.random() < 0.12:
            phones.append(_PAUSE)
    return np.array([*phones, _PAUSE])


def _articulate(voice: _Voice, random: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """Formants, levels and voicing for each frame: held through a phone's middle, gliding between."""
    phones = _phones(random)
    seconds = _PHONES[phones, 9] * random.lognormal(random.normal(0, 0.08), 0.2, len(phones))
    seconds[[0, -1]] = random.uniform([0.2, 0.1], [0.3, 0.2])
    formants_hz = voice.formants_hz[phones] * random.lognormal(0, _SLIP, (len(phones), 4))
    stress_db = random.normal(0, 2.5, (len(phones), 1))
    levels_db = voice.levels_db[phones] + stress_db + random.normal(0, 1.5, (len(phones), 4))

    ends = np.cumsum(seconds)
    glide = np.minimum(0.3 * seconds, 0.025)
    knots = np.column_stack([ends - seconds + glide, ends - glide]).ravel()
    times = np.arange(0, ends[-1], _HOP_SECONDS)
    targets = np.repeat(np.column_stack([formants_hz, levels_db, _PHONES[phones, 8]]), 2, axis=0)
    tracks = np.column_stack([np.interp(times, knots, target) for target in targets.T]).astype(np.float32)
    return tracks[:, :4], tracks[:, 4:8], tracks[:, 8]


def _intonation(voice: _Voice, frames: int, random: np.random.Generator) -> Floats:
    """Pitch that falls through the sentence, with accents and jitter."""
    contour = random.normal(0, 0.05) + np.linspace(0.08, -0.1, 8) + random.normal(0, 0.07, 8)
    smooth = np.interp(np.linspace(0, 7, frames), np.arange(8), contour)
    pitch_hz: Floats = voice.pitch_hz * np.exp(smooth + random.normal(0, 0.008, frames))
    return pitch_hz


def _pulses(cycles_per_sample: Floats) -> Floats:
    """A train of about unit power. Two samples share each pulse, so periods need not be whole samples."""
    phase = np.cumsum(cycles_per_sample)
    at = np.flatnonzero(np.diff(np.floor(phase))) + 1
    early = phase[at] % 1 / cycles_per_sample[at]
    height = cycles_per_sample[at] ** -0.5
    train = np.zeros(len(phase))
    train[at - 1], train[at] = early * height, (1 - early) * height
    return train


def _resonances(hertz: Floats, formants_hz: Floats, levels_db: Floats, half_bandwidths_hz: Floats) -> Floats:
    """The vocal tract's gain, frames × frequencies. Bandwidths widen with frequency, as in friction."""
    widths = (half_bandwidths_hz + 0.02 * formants_hz).astype(np.float32)
    detuning = (hertz - formants_hz[..., None]) / widths[..., None]
    gain: Floats = (10 ** (levels_db[..., None] / 20) / (1 + detuning**2)).sum(axis=1)
    return gain


def _filtered(source: Floats, gains: Floats, hop: int) -> Floats:
    """Apply each frame's gains by overlap-add."""
    window = np.sin(np.pi * (np.arange(2 * hop, dtype=np.float32) + 0.5) / (2 * hop))
    halves = source.reshape(-1, hop)
    frames = np.hstack([np.roll(halves, 1, axis=0), halves]) * window
    frames = np.fft.irfft(np.fft.rfft(frames) * gains) * window
    return (frames[:, hop:] + np.roll(frames[:, :hop], -1, axis=0)).ravel()

"""Generated test noises, which need no download."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32, Floats, NonNegative

_SECONDS = 20


class _Studio:
    """The ingredients of a noise, each `_SECONDS` long."""

    def __init__(self, rate: int, rng: Generator) -> None:
        self.rate, self.rng = rate, rng
        self.time = np.arange(_SECONDS * rate) / rate

    def coloured(self, gain: Callable[[Floats], Floats], source: Floats | None = None) -> Floats:
        """White noise, or a source, through a filter given by its gain at each frequency; at unit power."""
        source = self.rng.standard_normal(len(self.time)) if source is None else source
        shaped = np.fft.irfft(np.fft.rfft(source) * gain(np.fft.rfftfreq(len(source), 1 / self.rate)))
        return np.asarray(shaped / shaped.std())

    def drift(self, per_second: float) -> Floats:
        knots = self.rng.standard_normal(int(_SECONDS * per_second) + 2)
        return np.asarray(np.interp(self.time * per_second, np.arange(len(knots)), knots))

    def sawtooth(self, hertz: Floats) -> Floats:
        return np.asarray(np.cumsum(hertz) / self.rate % 1 - 0.5)

    def babble(self) -> Floats:
        """Buzzing voices, each with its own formants, that come and go at the pace of syllables."""

        def voice() -> Floats:
            formants = self.rng.uniform([300, 900, 2200], [850, 2200, 3300])[:, None]
            buzz = self.sawtooth(self.rng.uniform(90, 260) * np.exp(0.12 * self.drift(3)))
            vowel = self.coloured(lambda hertz: (1 / np.hypot(80, hertz - formants)).sum(axis=0), buzz)
            return vowel * np.maximum(self.drift(7), 0)

        return np.asarray(sum(voice() for _ in range(12)))

    def clatter(self) -> Floats:
        strikes = (self.rng.random(len(self.time)) < 5 / self.rate) * self.rng.random(len(self.time))
        ringing = self.coloured(lambda hertz: np.asarray(1 / (1 + 1j * hertz / 5)), strikes)
        return (ringing + 0.2) * self.coloured(lambda hertz: 1 / np.hypot(700, hertz - 2500))


_KINDS: dict[str, Callable[[_Studio], Floats]] = {
    "babble": _Studio.babble,
    "clatter": _Studio.clatter,
    "hum": lambda s: 4 * s.sawtooth(100 + 0.3 * s.drift(1)) + 0.3 * s.coloured(lambda f: 1 / (f + 300)),
    "pink": lambda s: s.coloured(lambda f: (f + 20) ** -0.5),
    "rumble": lambda s: s.coloured(lambda f: 1 / (f**2 + 150**2) ** 0.75),
    "siren": lambda s: s.sawtooth(900 + 300 * np.sin(3 * s.time)) + 0.1 * s.coloured(lambda f: 1 / (f + 99)),
    "white": lambda s: s.coloured(np.ones_like),
    "wind": lambda s: np.exp(0.7 * s.drift(1.5)) * s.coloured(lambda f: 1 / np.hypot(300, f - 400)),
}


@dataclass(frozen=True)
class _Generated:
    name: str
    band: tuple[float, float] | None = None

    def read(self, rate: int) -> Float32:
        studio = _Studio(rate, generator("synthetic noise", self.name))
        if self.band is None:
            return (0.05 * _KINDS[self.name](studio)).astype(np.float32)
        low, high = self.band
        if not low + 1 <= high <= rate / 2:
            raise SidlabError(f"the noise band {self.name} must rise, and end at or below {rate / 2:g} Hz")
        return (0.05 * studio.coloured(lambda f: 1.0 * ((low <= f) & (f <= high)))).astype(np.float32)

    def identity(self, digest: FileDigest) -> object:
        return [self.name, self.band]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class SyntheticNoises:
    """Eight noises of distinct kinds: steady and changing, tonal and broad, low and high."""

    synthetic: ClassVar[bool] = True

    def __call__(self) -> dict[str, Clip]:
        return {name: _Generated(name) for name in _KINDS}


@dataclass(frozen=True)
class BandNoises:
    """White noise confined to one range of frequencies at a time."""

    bands_hz: tuple[tuple[NonNegative, NonNegative], ...]
    synthetic: ClassVar[bool] = True

    def __call__(self) -> dict[str, Clip]:
        clips = [_Generated(f"{low:g}-{high:g} Hz", (low, high)) for low, high in self.bands_hz]
        return {clip.name: clip for clip in clips}

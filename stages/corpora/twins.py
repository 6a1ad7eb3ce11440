"""Twins: clips that hold one recorded sound, as re-encoded or trimmed copies and two microphones do.

Fingerprints propose a pair, and the waveforms decide. Twins are linear filterings of one signal, so they
are coherent. A speaker who says the same words again may repeat the spectrum, but never its phase.
"""

from collections.abc import Callable, Mapping
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.audio.samples import mono_at
from sidlab.stages.corpora.fingerprints import RATE, STEP, WINDOW, Fingerprint, Index, Match, spectra
from sidlab.stages.types import Float32

_MOST_CANDIDATES = 5
_REACH_SECONDS = 1.25  # compared on each side of a match
_LEAST_COHERENCE = 0.2


class Twins:
    """Finds a clip's twins among some others."""

    def __init__(self, others: Mapping[Clip, Fingerprint], rate: int) -> None:
        self._clips, self._index, self._rate = list(others), Index(list(others.values())), rate

    def first(
        self, clip: Clip, fingerprint: Fingerprint, wanted: Callable[[Clip], bool] = lambda _: True
    ) -> Clip | None:
        matches = (each for each in self._index.matches(fingerprint) if wanted(self._clips[each.number]))
        for match in islice(matches, _MOST_CANDIDATES):
            if self._coherence(clip, match) > _LEAST_COHERENCE:
                return self._clips[match.number]
        return None

    def _coherence(self, clip: Clip, match: Match) -> float:
        before = min(_REACH_SECONDS, match.seconds, match.indexed_seconds)

        def around(clip: Clip, seconds: float) -> Float32:
            samples = Excerpt(clip, seconds - before, seconds + _REACH_SECONDS).read(self._rate)
            return mono_at([samples[:, None]], self._rate, RATE)

        return coherence(
            around(clip, match.seconds), around(self._clips[match.number], match.indexed_seconds)
        )


def coherence(first: Float32, second: Float32) -> float:
    """Magnitude-squared coherence, averaged over frequency, less twice its chance level.

    Short clips have a high chance level, and scatter around it in proportion.
    """
    length = min(len(first), len(second))
    x, y = (
        spectra(sliding_window_view(each, WINDOW)[:: WINDOW // 2])
        for each in _aligned(first[:length], second[:length])
    )
    x, y = (
        each / np.sqrt(np.abs(each) + 1e-12) for each in (x, y)
    )  # or the loudest syllable alone would decide
    products = x * y.conj()
    power = (np.abs(x) ** 2).sum(axis=0) * (np.abs(y) ** 2).sum(axis=0) + 1e-12
    found = np.mean(np.abs(products.sum(axis=0)) ** 2 / power)
    chance = np.mean((np.abs(products) ** 2).sum(axis=0) / power)
    return float(found - 2 * chance)


def _aligned(first: Float32, second: Float32) -> tuple[Float32, Float32]:
    """A match is good to a few frames. The phase transform (GCC-PHAT) finds the delay that is left."""
    first, second = (each / (np.abs(each).max() or 1) for each in (first, second))
    size = 1 << (len(first) - 1).bit_length()
    cross = np.fft.rfft(first, size) * np.fft.rfft(second, size).conj()
    delays = np.arange(-3 * STEP, 3 * STEP + 1)
    delay = delays[np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12))[delays]).argmax()]
    length = len(first) - abs(delay)
    return first[max(0, delay) :][:length], second[max(0, -delay) :][:length]

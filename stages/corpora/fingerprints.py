"""Audio fingerprints, after Haitsma and Kalker (2002), and an index that finds where two agree.

A frame's code holds the signs of its 32 delta cepstra. Gain and a microphone's response cancel out of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.types import Booleans, Float32, Floats, Integers

RATE, WINDOW, STEP = 4000, 256, 64
BINS = slice(12, 110)  # 190 to 1,720 Hz, which every channel carries
_BANDS = np.round(np.geomspace(30, 30 + BINS.stop - BINS.start, 34)[:-1] - 30).astype(int)  # first bins
_COSINES = np.cos(np.pi / 33 * np.outer(np.arange(33) + 0.5, np.arange(1, 33))).astype(np.float32)
_SMOOTHING, _LAG = 6, 8  # frames
_BLOCK_FRAMES = 4096

_WEAK_BITS = 6  # those nearest to flipping. A code is looked up with every setting of them.
_MOST_HITS = 8  # for one code, so that the work grows linearly with the audio
_CONTEXT = np.arange(-32, 33, 4)  # the frames around a hit that must agree too
_MOST_WRONG_BITS = 9  # of 32, on average; unrelated sounds differ in 16


@dataclass(frozen=True)
class Fingerprint:
    codes: NDArray[np.uint32]
    weak: NDArray[np.uint8]  # frames × the numbers of their weak bits
    loud: Booleans  # the louder half of the frames, where noise and coding flip the fewest bits


@dataclass(frozen=True)
class Match:
    number: int  # of the indexed fingerprint
    seconds: float  # a moment in the query
    indexed_seconds: float  # the same moment in the indexed clip


def fingerprint(samples: Float32, rate: int) -> Fingerprint:
    samples = mono_at([samples[:, None]], rate, RATE)
    if len(samples) < WINDOW + (_SMOOTHING + _LAG) * STEP or not samples.any():
        return Fingerprint(np.zeros(0, np.uint32), np.zeros((0, _WEAK_BITS), np.uint8), np.zeros(0, bool))
    frames = sliding_window_view(samples / np.abs(samples).max(), WINDOW)[::STEP]
    blocks = (spectra(frames[at : at + _BLOCK_FRAMES]) for at in range(0, len(frames), _BLOCK_FRAMES))
    bands = np.concatenate([np.add.reduceat(np.abs(block) ** 2, _BANDS, axis=1) for block in blocks])
    levels = np.log(sliding_window_view(bands, _SMOOTHING, axis=0).sum(axis=2) + 1e-12)
    deltas = (levels[_LAG:] - levels[:-_LAG]) @ _COSINES
    codes = np.packbits(deltas > 0, axis=1, bitorder="little").view("<u4")[:, 0]
    weak = np.argsort(np.abs(deltas), axis=1)[:, :_WEAK_BITS].astype(np.uint8)
    level = levels.mean(axis=1)
    loudness = np.minimum(level[_LAG:], level[:-_LAG])
    return Fingerprint(codes, weak, loudness > np.median(loudness))


def spectra(frames: Float32) -> NDArray[np.complexfloating]:
    return np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32))[:, BINS]


class Index:
    def __init__(self, fingerprints: Sequence[Fingerprint]) -> None:
        self._starts = np.cumsum([0, *(len(each.codes) for each in fingerprints)])
        self._codes = np.concatenate([np.zeros(0, np.uint32), *(each.codes for each in fingerprints)])
        loud = np.flatnonzero(np.concatenate([np.zeros(0, bool), *(each.loud for each in fingerprints)]))
        self._places = loud[np.argsort(self._codes[loud], kind="stable")]
        self._sorted = self._codes[self._places]

    def matches(self, query: Fingerprint) -> list[Match]:
        """The best match in each fingerprint that has one, the best first."""
        loud = np.flatnonzero(query.loud)
        hits: list[tuple[float, int, int, int]] = []
        for at in range(0, len(loud), _BLOCK_FRAMES):
            frames, places = self._hits(query, loud[at : at + _BLOCK_FRAMES])
            numbers = np.searchsorted(self._starts, places, "right") - 1
            wrong = self._wrong_bits(query, frames, places, numbers)
            columns = wrong, numbers, frames, places - self._starts[numbers]
            hits += zip(*(column[wrong <= _MOST_WRONG_BITS].tolist() for column in columns), strict=True)
        best: dict[int, Match] = {}
        for _, number, frame, indexed_frame in sorted(hits):
            if number not in best:
                best[number] = Match(number, _seconds(frame), _seconds(indexed_frame))
        return list(best.values())

    def _hits(self, query: Fingerprint, frames: Integers) -> tuple[Integers, Integers]:
        """Pairs of a frame of the query and a place in the index that has nearly its code."""
        variants = query.codes[frames, None]
        for bit in query.weak[frames].T:
            variants = np.hstack([variants, variants ^ (np.uint32(1) << bit[:, None])])
        wanted = variants.ravel()
        first = np.searchsorted(self._sorted, wanted)
        found = np.flatnonzero(first < len(self._sorted))
        found = found[self._sorted[first[found]] == wanted[found]]
        counts = np.searchsorted(self._sorted, wanted[found], "right") - first[found]
        row, rank = np.nonzero(counts[:, None] > np.arange(_MOST_HITS))
        return frames[found[row] // variants.shape[1]], self._places[first[found[row]] + rank]

    def _wrong_bits(
        self, query: Fingerprint, frames: Integers, places: Integers, numbers: Integers
    ) -> Floats:
        here, there = frames[:, None] + _CONTEXT, places[:, None] + _CONTEXT
        counted = (here >= 0) & (here < len(query.codes)) & query.loud.take(here, mode="clip")
        counted &= (there >= self._starts[numbers, None]) & (there < self._starts[numbers + 1, None])
        wrong = np.bitwise_count(query.codes.take(here, mode="clip") ^ self._codes.take(there, mode="clip"))
        mean: Floats = (wrong * counted).sum(axis=1) / counted.sum(axis=1)
        return mean


def _seconds(frame: int) -> float:
    """The middle of the sound that a code describes."""
    return ((frame + (_SMOOTHING + _LAG - 1) / 2) * STEP + WINDOW / 2) / RATE

"""Clips that are not files: an array, and a part of another clip."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.audio.samples import BLOCK_FRAMES, Extent, extent_of, mono_at, ordinary_level
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

_MOST_CHANNELS = 64
_DITHER_STEPS = 3


@dataclass(frozen=True, eq=False)
class Recording:
    """Mono samples, frames × channels or channels × frames, as integers or floats at any scale."""

    samples: NDArray[Any]
    rate: int

    def __post_init__(self) -> None:
        samples = np.asarray(self.samples)
        if samples.dtype.kind not in "fiu":
            raise SidlabError(f"Samples of type {samples.dtype} are not sound. Pass floats or integers.")
        if samples.ndim == 2 and 0 < len(samples) <= _MOST_CHANNELS < samples.shape[1]:
            samples = samples.T
        if samples.ndim != 1 and not (samples.ndim == 2 and 1 <= samples.shape[1] <= _MOST_CHANNELS):
            raise SidlabError(
                f"Samples of shape {samples.shape} are not one recording. "
                f"Pass one dimension, or two with at most {_MOST_CHANNELS} channels."
            )
        if not (self.rate >= 1 and float(self.rate).is_integer()):
            raise SidlabError(f"The sample rate is {self.rate}. Give a whole number of hertz, such as 16000.")
        object.__setattr__(self, "samples", samples[:, None] if samples.ndim == 1 else samples)
        object.__setattr__(self, "rate", int(self.rate))

    def __str__(self) -> str:
        return f"an array of {len(self.samples):,} samples at {self.rate} Hz"

    def extent(self) -> Extent:
        return Extent(self.rate, len(self.samples) / self.rate)

    def read(self, rate: int) -> Float32:
        samples = _floats(self.samples)
        starts = range(0, len(samples), BLOCK_FRAMES)
        return mono_at((samples[at : at + BLOCK_FRAMES] for at in starts), self.rate, rate)

    def identity(self, digest: FileDigest) -> object:
        content = hashlib.sha256(np.ascontiguousarray(self.samples).data).hexdigest()
        return [content, self.samples.dtype.str, self.samples.shape[1], self.rate]


def _floats(samples: NDArray[Any]) -> Float32:
    if samples.dtype.kind == "f":
        return ordinary_level(samples)
    floats = samples.astype(np.float32)
    floats /= 2 ** (8 * samples.itemsize - 1)
    if samples.dtype.kind == "u":
        floats -= 1  # unsigned PCM rests at half its range
    # A wide integer type often holds narrower PCM.
    is_wide = (
        samples.itemsize > 2 and samples.size and int(samples.max()) - int(samples.min()) > _DITHER_STEPS
    )
    return ordinary_level(floats) if is_wide else floats


@dataclass(frozen=True)
class Excerpt:
    """A part of a clip. It stops where the clip does, if `end_seconds` lies beyond that."""

    clip: Clip
    start_seconds: float
    end_seconds: float

    def __post_init__(self) -> None:
        if not 0 <= self.start_seconds < self.end_seconds:
            raise SidlabError(f"{self}: an excerpt must start at 0 s or later, and end after it starts.")

    def __str__(self) -> str:
        return f"{self.clip} ({self.start_seconds:g}-{self.end_seconds:g} s)"

    def extent(self) -> Extent | None:
        whole = extent_of(self.clip)
        return whole and Extent(whole.rate, max(0, self._end(whole) - self.start_seconds))

    def read(self, rate: int) -> Float32:
        if hasattr(self.clip, "segment"):  # a file seeks, and so decodes only this part
            part: Clip = self.clip.segment(self.start_seconds, self._end(extent_of(self.clip)))
            return part.read(rate)
        return self.clip.read(rate)[round(self.start_seconds * rate) : round(self.end_seconds * rate)].copy()

    def identity(self, digest: FileDigest) -> object:
        return [self.clip.identity(digest), float(self.start_seconds), float(self.end_seconds)]

    def _end(self, whole: Extent | None) -> float:
        return (
            min(self.end_seconds, whole.seconds) if whole and whole.seconds is not None else self.end_seconds
        )

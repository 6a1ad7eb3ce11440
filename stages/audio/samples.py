"""From a source's own channels and rate to mono at the rate of the analysis."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from sidlab.stages.audio.clip import Clip
from sidlab.stages.types import Float32

BLOCK_FRAMES = 1 << 20  # an hour of studio audio is never in memory at its own rate
_ORDINARY_PEAKS = (2.0**-8, 8.0)
_CANCELLED = 0.2  # of the power that unrelated channels would sum to


@dataclass(frozen=True)
class Extent:
    """What is known of a clip without decoding it."""

    rate: int
    seconds: float | None  # None where a streamed file does not say


def extent_of(clip: Clip) -> Extent | None:
    """None for a clip with no rate of its own, such as a synthetic one."""
    extent: Extent | None = clip.extent() if hasattr(clip, "extent") else None
    return extent


def mono_at(blocks: Iterable[Float32], own_rate: int, rate: int) -> Float32:
    """Join blocks of frames × channels. Non-finite samples pass through, for the checks to name."""
    nothing = np.zeros(0, np.float32)
    mono = map(_mixed, blocks)
    with np.errstate(invalid="ignore", over="ignore"):
        if own_rate == rate:
            return np.concatenate([nothing, *mono])
        stream = soxr.ResampleStream(own_rate, rate, 1, dtype="float32")
        return np.concatenate([*map(stream.resample_chunk, mono), stream.resample_chunk(nothing, last=True)])


def ordinary_level(samples: NDArray[Any]) -> Float32:
    """For numbers with no fixed full scale. A power of 2 brings an unusual peak to just under 1."""
    peak = max(samples.max(initial=0), -samples.min(initial=0))
    if np.isfinite(peak) and not _ORDINARY_PEAKS[0] <= peak <= _ORDINARY_PEAKS[1]:
        samples = np.ldexp(samples, -np.frexp(peak)[1])
    with np.errstate(over="ignore"):
        return samples.astype(np.float32, copy=False)


def _mixed(block: Float32) -> Float32:
    """The channels' mean. If they would cancel, those that are wired the other way round are inverted."""
    if block.shape[1] == 1:
        return block[:, 0]
    if len(some := block[::7]) > 1:
        covariance = np.cov(some, rowvar=False)
        if covariance.sum() < _CANCELLED * covariance.trace():
            signs = np.where(covariance[covariance.diagonal().argmax()] < 0, -1, 1).astype(np.float32)
            block = block * (signs * signs[0])
    mean: Float32 = block.mean(axis=1)
    return mean

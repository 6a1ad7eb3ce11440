"""From a source's own channels and rate to mono at the rate of the analysis."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import soxr

from sidlab.stages.audio.clip import Clip
from sidlab.stages.types import Float32

BLOCK_FRAMES = 1 << 20  # an hour of studio audio is never in memory at its own rate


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
    mono = (block[:, 0] if block.shape[1] == 1 else block.mean(axis=1) for block in blocks)
    with np.errstate(invalid="ignore", over="ignore"):
        if own_rate == rate:
            return np.concatenate([nothing, *mono])
        stream = soxr.ResampleStream(own_rate, rate, 1, dtype="float32")
        return np.concatenate([*map(stream.resample_chunk, mono), stream.resample_chunk(nothing, last=True)])

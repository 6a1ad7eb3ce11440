"""Digital silence: padding and muting, which say nothing of the speaker or of the noise."""

import numpy as np

from sidlab.stages.types import Booleans, Float32

_SHORTEST_SECONDS = 0.02
_FLATNESS = 1e-5  # of the peak: below one step of 16-bit audio, and above a resampler's residue


def audible(samples: Float32, rate: int) -> Booleans | slice:
    """An index that leaves out every flat stretch, unless nothing else is there."""
    shortest = int(_SHORTEST_SECONDS * rate)
    if len(samples) <= shortest:
        return slice(None)
    flat = np.abs(np.diff(samples)) <= _FLATNESS * max(samples.max(), -samples.min())
    if np.count_nonzero(flat) < shortest or flat.all():
        return slice(None)
    runs = np.flatnonzero(np.diff(flat, prepend=False, append=False)).reshape(-1, 2)
    kept = np.ones(len(samples), bool)
    for start, end in runs[runs[:, 1] - runs[:, 0] >= shortest]:
        kept[start : end + 1] = False
    return kept if kept.any() else slice(None)

"""From filter banks to cepstra and their deltas."""

from functools import cache

import numpy as np

from sidlab.stages.types import Float32


@cache
def dct_matrix(filters: int, cepstra: int) -> Float32:
    """An orthonormal DCT-II, as filters × cepstra from c0."""
    cosines = np.cos(np.pi / filters * np.outer(np.arange(filters) + 0.5, np.arange(cepstra)))
    return np.asarray(cosines / np.linalg.norm(cosines, axis=0), np.float32)


def deltas(values: Float32, window: int) -> Float32:
    """The slope of a regression over ±window frames, along the last axis but one. The end frames repeat."""
    count, steps = values.shape[-2], range(1, window + 1)
    padded = values.take(np.arange(-window, count + window), axis=-2, mode="clip")
    shifted = [padded[..., start : start + count, :] for start in range(2 * window + 1)]
    rises = sum(step * (shifted[window + step] - shifted[window - step]) for step in steps)
    return np.asarray(rises / np.float32(2 * sum(step**2 for step in steps)))

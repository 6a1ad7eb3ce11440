"""The hot loops. They work on tiles of LANES frames, in base-2 logarithms, on arrays that `bank` packs.

A tile holds one row of LANES numbers for each mixture and stays in the first-level cache.
"""

import math
from typing import Any

import numpy as np

from sidlab.stages.gmm.simd import (
    LANES,
    add_exp2,
    broadcast,
    fma,
    inlined,
    kernel,
    load,
    log2,
    maximum,
    splat,
    store,
)
from sidlab.stages.types import Float32, Floats, Integers

MIXTURE_STEP = 4  # mixture counts are padded to a multiple of this
_LN2 = math.log(2)


@inlined
def _aligned(size: int) -> Float32:
    """Zeros that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(size + 16, np.float32)
    skip = (-np.int64(spare.ctypes.data) % 64) // 4
    return spare[skip : skip + size]


@inlined
def _transpose(frames: Float32, start: int, centre: Float32, inputs: Float32) -> None:
    for lane in range(min(LANES, len(frames) - start)):
        for dimension in range(len(centre)):
            inputs[dimension * LANES + lane] = frames[start + lane, dimension] - centre[dimension]


@inlined
def _densities(
    inputs: Float32, scales: Float32, shifts: Float32, heights: Float32, model: int, tile: Float32
) -> Any:
    """tile = height - Σ (x·scale + shift)², which cancels no large terms. Returns each frame's peak."""
    _, mixtures, dimensions = scales.shape
    peak = splat(-np.inf)
    for mixture in range(0, mixtures, 2):
        row = model * mixtures + mixture
        first = second = splat(0.0)
        for dimension in range(dimensions):
            x, at = load(inputs, dimension * LANES), row * dimensions + dimension
            z = fma(x, broadcast(scales, at), broadcast(shifts, at))
            first = fma(z, z, first)
            z = fma(x, broadcast(scales, at + dimensions), broadcast(shifts, at + dimensions))
            second = fma(z, z, second)
        first, second = broadcast(heights, row) - first, broadcast(heights, row + 1) - second
        store(tile, mixture * LANES, first)
        store(tile, (mixture + 1) * LANES, second)
        peak = maximum(peak, maximum(first, second))
    return peak


@inlined
def _four_products(
    a: Any, b: Any, c: Any, d: Any, factors: Float32, at: int, depth: int, inputs: Float32, start: int
) -> Any:
    """Add four rows of factors (4 × depth) times inputs (depth × LANES) to four sums."""
    for step in range(depth):
        x = load(inputs, start + step * LANES)
        a = fma(x, broadcast(factors, at + step), a)
        b = fma(x, broadcast(factors, at + depth + step), b)
        c = fma(x, broadcast(factors, at + 2 * depth + step), c)
        d = fma(x, broadcast(factors, at + 3 * depth + step), d)
    return a, b, c, d


@inlined
def _load_four(array: Float32, at: int) -> Any:
    return load(array, at), load(array, at + LANES), load(array, at + 2 * LANES), load(array, at + 3 * LANES)


@inlined
def _store_four(array: Float32, at: int, a: Any, b: Any, c: Any, d: Any) -> None:
    store(array, at, a)
    store(array, at + LANES, b)
    store(array, at + 2 * LANES, c)
    store(array, at + 3 * LANES, d)


@inlined
def _log_sum(tile: Float32, peak: Any) -> Any:
    total = splat(0.0)
    for at in range(0, len(tile), LANES):
        total = add_exp2(total, load(tile, at) - peak)
    return (peak + log2(total)) * splat(_LN2)


@kernel
def score_separate(
    frames: Float32,
    centre: Float32,
    scales: Float32,
    shifts: Float32,
    heights: Float32,
    chosen: Integers,
    out: Float32,
) -> None:
    """Log-likelihoods under models that each have their own variances."""
    inputs, tile = _aligned(len(centre) * LANES), _aligned(heights.shape[1] * LANES)
    for start in range(0, len(frames), LANES):
        _transpose(frames, start, centre, inputs)
        for row in range(len(chosen)):
            peak = _densities(inputs, scales, shifts, heights, chosen[row], tile)
            store(out, row * out.shape[1] + start, _log_sum(tile, peak))


@kernel
def score_shared(
    frames: Float32,
    centre: Float32,
    scales: Float32,
    shifts: Float32,
    heights: Float32,
    slopes: Float32,
    offsets: Float32,
    chosen: Integers,
    out: Float32,
) -> None:
    """The same at half the cost, for models that differ from one reference by a term linear in x."""
    _, mixtures, dimensions = slopes.shape
    inputs = _aligned(dimensions * LANES)
    reference, tile = _aligned(mixtures * LANES), _aligned(mixtures * LANES)
    for start in range(0, len(frames), LANES):
        _transpose(frames, start, centre, inputs)
        _densities(inputs, scales, shifts, heights, 0, reference)
        for row in range(len(chosen)):
            for mixture in range(0, mixtures, MIXTURE_STEP):
                at = chosen[row] * mixtures + mixture
                a, b = broadcast(offsets, at), broadcast(offsets, at + 1)
                c, d = broadcast(offsets, at + 2), broadcast(offsets, at + 3)
                a, b, c, d = _four_products(a, b, c, d, slopes, at * dimensions, dimensions, inputs, 0)
                e, f, g, h = _load_four(reference, mixture * LANES)
                _store_four(tile, mixture * LANES, a + e, b + f, c + g, d + h)
            peak = splat(-np.inf)
            for at in range(0, len(tile), MIXTURE_STEP * LANES):
                a, b, c, d = _load_four(tile, at)
                peak = maximum(peak, maximum(maximum(a, b), maximum(c, d)))
            store(out, row * out.shape[1] + start, _log_sum(tile, peak))


@kernel
def accumulate(
    frames: Float32, weights: Float32, centre: Float32, scales: Float32, shifts: Float32, heights: Float32
) -> tuple[Float32, float]:
    """Each mixture's sums of posterior × [1, x, x²] over centred frames, and the total log-likelihood."""
    _, mixtures, dimensions = scales.shape
    panels = (2 * dimensions + LANES) // LANES  # [1, x, x²] is cut into panels of LANES columns
    inputs, tile = _aligned(dimensions * LANES), _aligned(mixtures * LANES)
    powers, sums = _aligned(panels * LANES * LANES), _aligned(panels * mixtures * LANES)
    totals, scores, row = _aligned(LANES), _aligned(LANES), _aligned(panels * LANES)
    log_likelihood = 0.0
    for start in range(0, len(frames), LANES):
        _transpose(frames, start, centre, inputs)
        peak, total = _densities(inputs, scales, shifts, heights, 0, tile), splat(0.0)
        for at in range(0, len(tile), LANES):
            share = add_exp2(splat(0.0), load(tile, at) - peak)
            store(tile, at, share)
            total = total + share
        store(totals, 0, total)
        store(scores, 0, peak + log2(total))
        for lane in range(LANES):
            weight = weights[start + lane] if start + lane < len(frames) else np.float32(0)
            log_likelihood += np.float64(weight) * scores[lane] * _LN2
            row[0] = 1
            for dimension in range(dimensions):
                x = inputs[dimension * LANES + lane]
                row[1 + dimension], row[1 + dimensions + dimension] = x, x * x
            scale = splat(weight / totals[lane])  # cheaper here than on every posterior
            for panel in range(panels):
                store(powers, (panel * LANES + lane) * LANES, load(row, panel * LANES) * scale)
        for panel in range(panels):
            for mixture in range(0, mixtures, MIXTURE_STEP):
                at, zero = (panel * mixtures + mixture) * LANES, splat(0.0)
                a, b, c, d = _four_products(
                    zero, zero, zero, zero, tile, mixture * LANES, LANES, powers, panel * LANES * LANES
                )
                e, f, g, h = _load_four(sums, at)
                _store_four(sums, at, a + e, b + f, c + g, d + h)
    return sums.reshape(panels, mixtures, LANES), log_likelihood


@kernel
def add_weighted(scores: Float32, weights: Floats, totals: Floats) -> None:
    """totals += scores @ weights, in frame order, so that frames of weight 0 change no bit."""
    for frame in range(len(weights)):
        if weights[frame]:
            for model in range(len(scores)):
                totals[model] += scores[model, frame] * weights[frame]

"""The hot loops. They work on tiles of LANES frames, in base-2 logarithms, on arrays that `bank` packs.

A tile holds one row of LANES numbers for each mixture and stays in the first-level cache.
"""

import math
from typing import Any

import numpy as np

from sidlab.stages.runtime.simd import (
    EXP2_GAIN,
    LANES,
    add_exp2,
    aligned,
    all_above,
    broadcast,
    exp2_table,
    fence,
    fma,
    inlined,
    kernel,
    load,
    log2,
    maximum,
    splat,
    sqrt,
    store,
    where_above,
)
from sidlab.stages.types import Float32, Floats, Integers

MIXTURE_STEP = 4  # mixture counts are padded to a multiple of this
_NEGLIGIBLE = -60.0  # far smaller posteriors would make denormal products, which are slow
_LOWEST, _HIGHEST = -126.0, 96.0  # the exponents of terms that float32 can sum
_FAINT = 2.0**-85  # a smaller sum may owe a visible share to terms that were raised to _LOWEST
_index = np.uint64  # spares numba's test for a negative index


@inlined
def _transpose(frames: Float32, start: int, centre: Float32, inputs: Float32) -> None:
    for lane in range(min(LANES, len(frames) - start)):
        for dimension in range(len(centre)):
            x = frames[_index(start + lane), _index(dimension)] - centre[_index(dimension)]
            inputs[_index(dimension * LANES + lane)] = x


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
    sums: Any, factors: Float32, at: int, depth: int, inputs: Float32, start: int, stride: int
) -> Any:
    """Add four rows of factors (4 × depth) times inputs (depth × LANES, a stride apart) to four sums."""
    a, b, c, d = sums
    for step in range(depth):
        x = load(inputs, start + step * stride)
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
def _natural_log(total: Any, anchor: Any) -> Any:
    """Of a sum that `add_exp2` made of terms from which the anchor was taken."""
    return (anchor + log2(total * splat(1 / EXP2_GAIN))) * splat(math.log(2))


@inlined
def _log_sum(tile: Float32, peak: Any, anchor: Any, table: Float32) -> Any:
    total = splat(0.0)
    for at in range(0, len(tile), LANES):
        total = add_exp2(total, load(tile, at) - peak, table)
    return _natural_log(total, anchor + peak)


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
    inputs, tile = aligned(len(centre) * LANES), aligned(heights.shape[1] * LANES)
    table = exp2_table(_LOWEST)
    for start in range(0, len(frames), LANES):
        _transpose(frames, start, centre, inputs)
        for row in range(len(chosen)):
            peak = _densities(inputs, scales, shifts, heights, chosen[row], tile)
            store(out, row * out.shape[1] + start, _log_sum(tile, peak, splat(0.0), table))


@inlined
def _anchor(reference: Float32, heights: Float32, ceilings: Float32, reaches: Float32) -> Any:
    """Lower the reference's terms by an amount, returned, that leaves no model's term above _HIGHEST.

    A model's mean lies within reach of the reference's, so the triangle inequality bounds its term.
    """
    bound, zero = splat(-np.inf), splat(0.0)
    for mixture in range(len(reaches)):
        distance = sqrt(broadcast(heights, mixture) - load(reference, mixture * LANES))
        nearest = maximum(distance * splat(0.9999) - broadcast(reaches, mixture), zero)  # room for rounding
        bound = maximum(bound, broadcast(ceilings, mixture) - nearest * nearest)
    anchor = bound - splat(_HIGHEST)
    for at in range(0, len(reference), LANES):
        store(reference, at, load(reference, at) - anchor)
    return anchor


@inlined
def _four_terms(
    inputs: Float32, reference: Float32, slopes: Float32, offsets: Float32, model: int, mixture: int
) -> Any:
    _, mixtures, dimensions = slopes.shape
    at = model * mixtures + mixture
    a, b, c, d = _load_four(reference, mixture * LANES)
    a, b = a + broadcast(offsets, at), b + broadcast(offsets, at + 1)
    c, d = c + broadcast(offsets, at + 2), d + broadcast(offsets, at + 3)
    return _four_products((a, b, c, d), slopes, at * dimensions, dimensions, inputs, 0, LANES)


@kernel
def score_shared(
    frames: Float32,
    centre: Float32,
    scales: Float32,
    shifts: Float32,
    heights: Float32,
    slopes: Float32,
    offsets: Float32,
    ceilings: Float32,
    reaches: Float32,
    chosen: Integers,
    out: Float32,
) -> None:
    """The same at half the cost, for models that differ from one reference by a term linear in x.

    One anchor serves every model in place of its own peak, so the terms are summed as they are made.
    """
    _, mixtures, dimensions = slopes.shape
    inputs = aligned(dimensions * LANES)
    table = exp2_table(_LOWEST)
    reference, tile = aligned(mixtures * LANES), aligned(mixtures * LANES)
    for start in range(0, len(frames), LANES):
        _transpose(frames, start, centre, inputs)
        _densities(inputs, scales, shifts, heights, 0, reference)
        anchor = _anchor(reference, heights, ceilings, reaches)
        for row, model in enumerate(chosen):
            total = splat(0.0)
            for mixture in range(0, mixtures, MIXTURE_STEP):
                a, b, c, d = _four_terms(inputs, reference, slopes, offsets, model, mixture)
                store(tile, 0, c)  # two terms wait in memory, which frees registers for the exponential
                store(tile, LANES, d)
                fence()
                total = add_exp2(add_exp2(total, a, table), b, table)
                total = add_exp2(add_exp2(total, load(tile, 0), table), load(tile, LANES), table)
            scores = _natural_log(total, anchor)
            if not all_above(total, splat(_FAINT)):  # an outlying frame needs the model's own peak
                peak = splat(-np.inf)
                for mixture in range(0, mixtures, MIXTURE_STEP):
                    a, b, c, d = _four_terms(inputs, reference, slopes, offsets, model, mixture)
                    _store_four(tile, mixture * LANES, a, b, c, d)
                    peak = maximum(peak, maximum(maximum(a, b), maximum(c, d)))
                scores = where_above(total, splat(_FAINT), scores, _log_sum(tile, peak, anchor, table))
            store(out, row * out.shape[1] + start, scores)


@kernel
def accumulate(
    frames: Float32,
    weights: Float32,
    centre: Float32,
    scales: Float32,
    shifts: Float32,
    heights: Float32,
    out: Floats,
) -> float:
    """Each mixture's sums of posterior × [1, x, x²] over centred frames. Returns the total log-likelihood.

    The sums of x² are left out if `out` (mixtures × columns) has no room for them.
    """
    _, mixtures, dimensions = scales.shape
    columns = out.shape[1]
    width = columns + -columns % LANES
    inputs, tile = aligned(dimensions * LANES), aligned(mixtures * LANES)
    powers = aligned(LANES * width)  # a row for each frame
    sums = aligned(mixtures * width)  # in panels of mixtures × LANES columns
    totals, scores = aligned(LANES), aligned(LANES)
    table, log_likelihood = exp2_table(_NEGLIGIBLE), 0.0
    for start in range(0, len(frames), LANES):
        count = min(LANES, len(frames) - start)
        for lane in range(count):
            powers[_index(lane * width)] = 1
            for dimension in range(dimensions):
                x = frames[_index(start + lane), _index(dimension)] - centre[_index(dimension)]
                at = lane * width + 1 + dimension
                inputs[_index(dimension * LANES + lane)] = powers[_index(at)] = x
                if columns > 1 + dimensions:
                    powers[_index(at + dimensions)] = x * x
        peak, total = _densities(inputs, scales, shifts, heights, 0, tile), splat(0.0)
        for at in range(0, len(tile), LANES):
            share = add_exp2(splat(0.0), load(tile, at) - peak, table)
            store(tile, at, share)
            total = total + share
        store(totals, 0, total)
        store(scores, 0, _natural_log(total, peak))
        for lane in range(LANES):
            weight = weights[_index(start + lane)] if lane < count else np.float32(0)
            log_likelihood += np.float64(weight) * scores[_index(lane)]
            scale = splat(weight / totals[_index(lane)])  # cheaper here than on every posterior
            for at in range(lane * width, (lane + 1) * width, LANES):
                store(powers, at, load(powers, at) * scale)
        for column in range(0, width, LANES):
            for mixture in range(0, mixtures, MIXTURE_STEP):
                at, zero = column * mixtures + mixture * LANES, splat(0.0)
                a, b, c, d = _four_products(
                    (zero, zero, zero, zero), tile, mixture * LANES, LANES, powers, column, width
                )
                e, f, g, h = _load_four(sums, at)
                _store_four(sums, at, a + e, b + f, c + g, d + h)
    for mixture in range(len(out)):
        for column in range(columns):
            at = (column // LANES * mixtures + mixture) * LANES + column % LANES
            out[_index(mixture), _index(column)] = sums[_index(at)]
    return log_likelihood


@kernel
def add_weighted(scores: Float32, weights: Floats, totals: Floats) -> None:
    """totals += scores @ weights, in frame order, so that frames of weight 0 change no bit."""
    for frame in range(len(weights)):
        if weights[frame]:
            for model in range(len(scores)):
                totals[model] += scores[model, frame] * weights[frame]

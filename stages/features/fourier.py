"""Pooled power spectra, LANES frames at a time: each lane runs the same radix-2 FFT on its own frame."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sidlab.stages.runtime.simd import (
    LANES,
    aligned,
    broadcast,
    fma,
    gather,
    inlined,
    kernel,
    load,
    splat,
    store,
)
from sidlab.stages.types import Float32, Integers

_PAIR = 2 * LANES  # a complex number: a row of real parts, then a row of imaginary parts


class Plan(NamedTuple):
    """A real FFT is a complex one of half the size, on pairs of neighbouring samples."""

    taper: Float32  # the window, with the periodogram's scale
    places: Integers  # where each sample goes in the tile, its pair's index bit-reversed
    turns: Float32  # bins × 2: the real and imaginary parts of exp(-2πi·bin/size)


@cache
def plan(window: int, size: int) -> Plan:
    order = np.zeros(1, np.int64)
    while len(order) < size // 2:
        order = np.concatenate([2 * order, 2 * order + 1])
    turns = np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size).astype(np.complex64)
    taper = np.hamming(window) / np.sqrt(size) / 2  # `_unpack` leaves a factor of 2
    places = order.repeat(2) * _PAIR + np.arange(size) % 2 * LANES
    return Plan(taper.astype(np.float32), places, turns.view(np.float32).reshape(-1, 2))


@inlined
def _butterfly(a: Any, ai: Any, b: Any, bi: Any, turns: Float32, turn: int) -> Any:
    """a + w·b and a - w·b."""
    w, wi = broadcast(turns, 2 * turn), broadcast(turns, 2 * turn + 1)
    real, imaginary = b * w - bi * wi, fma(b, wi, bi * w)
    return a + real, ai + imaginary, a - real, ai - imaginary


@inlined
def _transform(tile: Float32, turns: Float32) -> None:
    points, span = len(turns) - 1, 1
    while span < points:
        stride = points // span
        for group in range(0, points, 2 * span):
            for index in range(span):
                low, high = (group + index) * _PAIR, (group + index + span) * _PAIR
                a, ai = load(tile, low), load(tile, low + LANES)
                b, bi = load(tile, high), load(tile, high + LANES)
                a, ai, b, bi = _butterfly(a, ai, b, bi, turns, index * stride)
                store(tile, low, a)
                store(tile, low + LANES, ai)
                store(tile, high, b)
                store(tile, high + LANES, bi)
        span *= 2


@inlined
def _unpack(tile: Float32, turns: Float32) -> None:
    """Separate the even and odd samples' spectra, and leave each bin's power in its real row."""
    points = len(turns) - 1
    for index in range(points // 2 + 1):
        low, high = index * _PAIR, (points - index) * _PAIR
        mirror = high if index else 0
        a, ai = load(tile, low), load(tile, low + LANES)
        b, bi = load(tile, mirror), load(tile, mirror + LANES)
        a, ai, b, bi = _butterfly(a + b, ai - bi, ai + bi, b - a, turns, index)
        store(tile, low, fma(a, a, ai * ai))
        store(tile, high, fma(b, b, bi * bi))


@inlined
def _emphasise(samples: Float32, first: int, preemphasis: np.float32, signal: Float32) -> None:
    """Fill the signal from the first sample on, with zeros past the last."""
    now = samples[first : first + len(signal)]
    if len(now):
        signal[0] = now[0] - preemphasis * samples[first - 1] if first else now[0]
    for index in range(len(now) - 1):
        signal[index + 1] = now[index + 1] - preemphasis * now[index]
    signal[len(now) :] = 0


@kernel
def pooled_power(
    samples: Float32,
    preemphasis: float,
    step: int,
    taper: Float32,
    places: Integers,
    turns: Float32,
    ends: Integers,
    bins: Integers,
    weights: Float32,
    out: Float32,
) -> None:
    """Fill frames × pools. A pool's bins and their weights run up to its end, as in a sparse matrix."""
    tile, row = aligned(len(turns) * _PAIR), aligned(LANES)
    signal = aligned((LANES - 1) * step + len(taper))
    for start in range(0, len(out), LANES):
        _emphasise(samples, start * step, np.float32(preemphasis), signal)
        for index in range(len(taper)):
            store(tile, places[index], gather(signal, index, step) * broadcast(taper, index))
        for index in range(len(taper), len(places)):
            store(tile, places[index], splat(0.0))
        _transform(tile, turns)
        _unpack(tile, turns)
        for pool in range(len(ends)):
            total = splat(0.0)
            for entry in range(ends[pool - 1] if pool else 0, ends[pool]):
                total = fma(load(tile, bins[entry] * _PAIR), broadcast(weights, entry), total)
            store(row, 0, total)
            column = out[start : start + LANES, pool]
            for lane in range(len(column)):
                column[lane] = row[lane]

"""The float32 arithmetic that this machine can do when nothing else holds it back."""

import numba
import numpy as np

from benchmarks.timing import timed
from sidlab.stages.runtime.parallel import thread_count, thread_map
from sidlab.stages.runtime.simd import LANES, fma, load, splat, store
from sidlab.stages.types import Float32

_STEPS = 50_000_000


@numba.njit(nogil=True)
def _multiply_and_add(values: Float32) -> None:
    a, b, c, d = load(values, 0), load(values, LANES), load(values, 2 * LANES), load(values, 3 * LANES)
    half = splat(0.5)
    for _ in range(_STEPS):
        a, b, c, d = fma(a, half, half), fma(b, half, half), fma(c, half, half), fma(d, half, half)
    store(values, 0, a + b + c + d)


def peak_flops() -> float:
    inputs = list(np.ones((thread_count(), 4 * LANES), np.float32))
    return len(inputs) * _STEPS * 4 * LANES * 2 / timed(lambda: thread_map(_multiply_and_add, inputs)).seconds

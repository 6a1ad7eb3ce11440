"""A small multilayer perceptron, trained by Adam. Its layers are a list: weights, biases, weights ..."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from sidlab.stages.types import Float32

# A batch of inputs, and the function from their outputs to the loss's gradient at those outputs.
Batch = tuple[Float32, Callable[[Float32], Float32]]

_WARM_UP_STEPS = 50
_MOMENTUM, _MEMORY = 0.9, 0.99


def initial(sizes: Sequence[int], rng: np.random.Generator) -> list[Float32]:
    layers: list[Float32] = []
    for inputs, outputs in pairwise(sizes):
        layers += [rng.standard_normal((inputs, outputs), np.float32) / inputs**0.5]
        layers += [np.zeros(outputs, np.float32)]
    layers[-2] *= 0.1
    return layers


def activations(layers: Sequence[Float32], inputs: Float32) -> list[Float32]:
    """The inputs, each rectified hidden layer, and the linear outputs."""
    values = [inputs]
    for at in range(0, len(layers), 2):
        sums = values[-1] @ layers[at]
        sums += layers[at + 1]
        values.append(sums if at == len(layers) - 2 else np.maximum(sums, 0, out=sums))
    return values


def gradients(layers: Sequence[Float32], batch: Batch) -> list[Float32]:
    inputs, slope_at = batch
    *values, outputs = activations(layers, inputs)
    slope, found = slope_at(outputs), list[Float32]()
    for depth in reversed(range(len(values))):
        found = [values[depth].T @ slope, slope.sum(axis=0), *found]
        if depth:
            slope = slope @ layers[2 * depth].T
            slope *= values[depth] > 0
    return found


def descend(layers: Sequence[Float32], draw: Callable[[], Batch], steps: int, rate: float) -> None:
    """Train in place, at a rate that falls linearly to nothing."""
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(1, steps + 1):
        pace = rate * min(step / _WARM_UP_STEPS, 1 - step / (steps + 1)) * (1 - _MEMORY**step) ** 0.5
        pace *= (1 - _MOMENTUM) / (1 - _MEMORY) ** 0.5  # the running sums below are not scaled
        for layer, slope, mean, square in zip(layers, gradients(layers, draw()), means, squares, strict=True):
            slope += 1e-12  # a dead unit's sums would decay into denormals, which are slow
            mean *= _MOMENTUM
            mean += slope
            square *= _MEMORY
            square += np.square(slope, out=slope)
            square += 1e-14
            np.divide(mean, np.sqrt(square, out=slope), out=slope)
            slope *= pace
            layer -= slope

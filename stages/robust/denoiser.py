"""A network that turns down the noisy cells of a spectrogram, learned from the background's noisy copies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.robust import network
from sidlab.stages.robust.spectra import peak, shifted
from sidlab.stages.types import Arrays, Count, Float32, Positive

_ROOT = 0.15  # errors are measured on power to this exponent, which is near to loudness
_HEADROOM = 1.1  # lets a sigmoid reach a gain of 1
_FLOOR = -14.0  # 60 dB below the peak
_POOLED = 4  # filters that are averaged in the wider context
_CONTEXT = (-5, -2, 2, 5)
_BATCH = 256
_MOST_EXAMPLES = 600_000


@dataclass(frozen=True)
class Denoiser:
    hidden: tuple[Count, ...] = (256, 256)
    steps: Count = 4000
    epochs: Positive = 2  # ends training sooner on a small background
    rate: Positive = 0.002

    def fit(self, pieces: Sequence[Sequence[Float32]], rng: np.random.Generator) -> Arrays:
        """Each piece is the log spectra of some clean speech, then of its noisy copies."""
        inputs, heard, wanted = _examples(pieces)
        centre = inputs.mean(axis=0, dtype=np.float64).astype(np.float32)
        inputs -= centre

        def draw() -> network.Batch:
            rows = rng.integers(len(inputs), size=_BATCH)
            return inputs[rows], lambda outputs: error_slope(outputs, heard[rows], wanted[rows])

        layers = network.initial([len(centre), *self.hidden, heard.shape[1]], rng)
        steps = min(self.steps, _BATCH + int(self.epochs * len(inputs) / _BATCH))
        network.descend(layers, draw, steps, self.rate)
        layers[1] -= centre @ layers[0]
        return {str(number): layer for number, layer in enumerate(layers)}


def log_gains(fitted: Arrays, spectra: Float32) -> Float32:
    """What to add to log spectra to take their noise out."""
    layers = [fitted[str(number)] for number in range(len(fitted))]
    outputs = network.activations(layers, _inputs(spectra - peak(spectra)))[-1]
    return np.asarray(np.log(_gains(outputs)) / _ROOT)


def error_slope(outputs: Float32, heard: Float32, wanted: Float32) -> Float32:
    """The gradient of half the squared error of gains × heard."""
    gains = _gains(outputs)
    cleaned = gains * heard
    return np.asarray((cleaned - wanted) * cleaned * (1 - gains / _HEADROOM))


def _gains(outputs: Float32) -> Float32:
    return np.asarray(_HEADROOM / (1 + np.exp(-np.clip(outputs, -15, 15))))


def _inputs(spectra: Float32) -> Float32:
    """Each frame and its context above the noise floor, then that floor and the speech above it.

    The floor is a low quantile of each band over time, so it needs no leading silence.
    """
    power = np.exp(spectra) + np.float32(np.exp(_FLOOR))
    count, filters = power.shape
    bands = np.arange(filters) // _POOLED
    pooling = (bands[:, None] == np.arange(bands[-1] + 1)) / np.float32(_POOLED)
    fine, coarse = (np.asarray(np.log(each) / 3, np.float32) for each in (power, power @ pooling))
    floor, speech = np.sort(coarse, axis=0)[[count // 5, int(0.9 * count)]]
    coarse -= floor
    summary = np.concatenate([floor, speech - floor])
    return np.hstack(
        [
            fine - floor[bands],
            np.add(shifted(fine, -1), shifted(fine, 1)) / 2 - fine,
            *(shifted(coarse, frames) for frames in _CONTEXT),
            np.broadcast_to(summary, (count, len(summary))),
        ]
    )


def _examples(pieces: Sequence[Sequence[Float32]]) -> list[Float32]:
    """Inputs, and the loudness that was heard and that is wanted, of evenly spaced frames."""
    stride = 1 + sum(len(copy) for piece in pieces for copy in piece) // _MOST_EXAMPLES
    copies = [(copy, piece[0]) for piece in pieces for copy in piece]
    counts = [len(copy[number % stride :: stride]) for number, (copy, _) in enumerate(copies)]
    filters, width = copies[0][0].shape[1], _inputs(copies[0][0]).shape[1]
    inputs, heard, wanted = (np.empty((sum(counts), size), np.float32) for size in (width, filters, filters))
    for number, ((copy, clean), end) in enumerate(zip(copies, np.cumsum(counts), strict=True)):
        level, kept, rows = peak(copy), slice(number % stride, None, stride), slice(end - counts[number], end)
        inputs[rows] = _inputs(copy - level)[kept]
        heard[rows], wanted[rows] = (np.exp(_ROOT * (spectra[kept] - level)) for spectra in (copy, clean))
    return [inputs, heard, wanted]

"""Reliable frames and sub-bands, chosen by their SNR."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.system import Weights
from sidlab.stages.types import Count, Float32, Floats, Fraction

_TINY = 1e-60


@dataclass(frozen=True)
class _Threshold:
    front_end: Mfcc  # gives the framing and the bands
    cells: Literal["frames", "bands"] = "bands"
    threshold_db: float = 30
    fallback: Fraction = 0.05  # the share of best cells to score when none is reliable

    def _select(self, speech: Floats, noise: Floats, rate: int) -> Weights:
        """Compare two spectra, summed over each cell's bins."""
        bins = self.front_end.band_bins(rate) if self.cells == "bands" else np.ones((speech.shape[1], 1))
        ratio = (speech @ bins + _TINY) / (noise @ bins + _TINY)
        reliable = 10 * np.log10(ratio) >= self.threshold_db
        if reliable.any():
            return Weights(reliable.astype(np.float32))
        best = np.sort(ratio, axis=None)[-max(1, math.ceil(self.fallback * ratio.size))]
        return Weights((ratio >= best).astype(np.float32), fallback=True)


@dataclass(frozen=True)
class EstimatedSnr(_Threshold):
    """Equations 4 to 6 of the multi-band paper: spectral subtraction of the noise in quiet frames."""

    spectrum: Literal["energy", "magnitude"] = "energy"
    noise_frames: Count = 10

    def __call__(self, samples: Float32, rate: int) -> Weights:
        power = self.front_end.framing.power(samples, rate)
        energies = power.sum(axis=1, dtype=np.float64)
        quiet = energies <= max(energies[: self.noise_frames].mean(), energies.min())
        observed = power if self.spectrum == "energy" else np.sqrt(power)
        noise = observed[quiet].mean(axis=0, dtype=np.float64)
        speech = observed - 1.1 * noise
        np.square(np.maximum(speech, 0.001 * noise, out=speech), out=speech)
        return self._select(speech, noise**2, rate)


@dataclass(frozen=True)
class OracleSnr(_Threshold):
    """The true SNR of each cell. It is told the added noise, so it is an upper bound and not a system."""

    def __call__(self, samples: Float32, rate: int, noise: Float32 | None = None) -> Weights:
        noise = np.zeros_like(samples) if noise is None else noise
        power = self.front_end.framing.power
        speech = power(samples - noise, rate).astype(np.float64)
        return self._select(speech, power(noise, rate).astype(np.float64), rate)

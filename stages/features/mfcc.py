"""Mel cepstra of the full band or of sub-bands: the front ends of both papers."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.cepstra import dct_matrix, deltas
from sidlab.stages.features.frames import Features
from sidlab.stages.features.spectrum import Framing, Pools, mel_filters
from sidlab.stages.types import Booleans, Float32, NonNegative, Positive, SmallCount

_ENERGY_FLOOR = np.float32(np.finfo(np.float64).eps)  # what python_speech_features puts for zero


@dataclass(frozen=True)
class Mfcc:
    filters: SmallCount = 33
    bands: SmallCount = 1
    cepstra: SmallCount = 18  # in each band, from c1
    c0: bool = False
    energy: bool = False  # the frame's log energy, as the first column
    deltas: Literal[0, 1, 2] = 0  # 2 adds accelerations
    normalise: Literal["none", "mean", "mean_variance"] = "none"  # over each utterance
    drop_silence_db: Positive | None = None  # drop frames this far below the loudest
    only_band: SmallCount | None = None  # counted from 1
    low_hz: NonNegative = 0
    high_hz: Positive | None = None
    framing: Framing = field(default_factory=Framing)

    def __post_init__(self) -> None:
        if self.filters % self.bands:
            raise SidlabError(f"{self.filters} filters do not split evenly into {self.bands} bands")
        if self.cepstra >= (each := self.filters // self.bands):
            raise SidlabError(f"{each} filters in a band give at most {each - 1} cepstra, not {self.cepstra}")
        if (self.only_band or 1) > self.bands:
            raise SidlabError(f"only_band must be at most bands ({self.bands})")

    def __call__(self, samples: Float32, rate: int) -> Features:
        logs = _log(self.framing.pooled(samples, rate, _pools(self, rate)))
        values = logs[:, : self.filters] @ _cosines(self.filters, self.bands, self.cepstra, self.c0)
        bands = np.arange(self.bands).repeat(self.cepstra + self.c0)
        frames = np.arange(len(values))
        if self.only_band:
            kept = bands == self.only_band - 1
            values, bands = values[:, kept], np.zeros_like(bands[kept])
        if self.energy:
            values, bands = np.column_stack([logs[:, -1], values]), np.append(0, bands)
        if self.deltas:
            values, bands = with_deltas(values, self.deltas), np.tile(bands, self.deltas + 1)
        if self.drop_silence_db:
            frames = frames[logs[:, -1] >= logs[:, -1].max() - self.drop_silence_db * np.log(10) / 10]
            values = values[frames]
        if self.normalise != "none":
            values = values - values.mean(axis=0, dtype=np.float64).astype(np.float32)
        if self.normalise == "mean_variance":
            values = values / np.maximum(values.std(axis=0), 1e-6)
        return Features(values, bands, frames)

    def filter_bank(self, rate: int) -> Float32:
        return mel_filters(self.filters, self.framing.fft_size(rate), rate, self.low_hz, self.high_hz)

    def band_bins(self, rate: int) -> Booleans:
        """Bins × bands: a band's bins are those where its filters' weights sum to a half or more."""
        filters = self.filter_bank(rate)
        bins: Booleans = filters.reshape(len(filters), self.bands, -1).sum(axis=2) >= 0.5
        return bins


def with_deltas(values: Float32, orders: int) -> Float32:
    """Append regressions over ±2 frames, each of the one before."""
    columns = [values]
    for _ in range(orders):
        columns.append(deltas(columns[-1], window=2))
    return np.hstack(columns)


def _log(energies: Float32) -> Float32:
    logs: Float32 = np.log(np.maximum(energies, _ENERGY_FLOOR, out=energies), out=energies)
    return logs


@cache
def _pools(front_end: Mfcc, rate: int) -> Pools:
    """The filters, then the whole frame's energy."""
    return Pools.of(np.pad(front_end.filter_bank(rate), [(0, 0), (0, 1)], constant_values=1))


@cache
def _cosines(filters: int, bands: int, cepstra: int, c0: bool) -> Float32:
    """An orthonormal DCT-II for each band, as one block-diagonal matrix of filters × cepstra."""
    block = dct_matrix(filters // bands, cepstra + 1)[:, 0 if c0 else 1 :]
    return np.kron(np.eye(bands), block).astype(np.float32)

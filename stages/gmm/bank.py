"""Models packed for the kernels, and their log-likelihoods."""

import math

import numpy as np

from sidlab.stages.gmm import kernels
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.simd import LANES
from sidlab.stages.types import Float32, Floats, Integers

_LOG2E = 1 / math.log(2)
_IMPOSSIBLE = -1e30  # the height of a padding mixture
_BLOCK_FRAMES = 1488  # bounds memory on long recordings; whole tiles, in rows that share no cache set


def _padded(values: Floats, fill: float = 0) -> Float32:
    """As float32, with the mixture axis (the second) filled up to the kernels' step."""
    models, mixtures, *rest = values.shape
    packed = np.full((models, mixtures + -mixtures % kernels.MIXTURE_STEP, *rest), fill, np.float32)
    packed[:, :mixtures] = values
    return packed


def centre_of(gmm: Gmm) -> Float32:
    """Subtracted from frames and means alike, so that float32 spends its digits on their difference."""
    weighted = (gmm.weights[..., None] * gmm.means).sum(axis=-2)
    centre: Float32 = np.atleast_2d(weighted).mean(axis=0).astype(np.float32)
    return centre


def pack(gmm: Gmm, centre: Float32) -> tuple[Float32, Float32, Float32]:
    """Scales, shifts and heights such that log₂(weight·density) = height - Σ (x·scale + shift)²."""
    variances = np.broadcast_to(gmm.variances, gmm.means.shape).astype(np.float64, copy=False)
    scales = np.sqrt(0.5 * _LOG2E / variances).astype(np.float32)
    shifts = (centre - gmm.means.astype(np.float64, copy=False)) * scales
    heights = np.log2(gmm.weights) - 0.5 * np.log2(2 * np.pi * variances).sum(axis=-1)
    if gmm.means.ndim == 2:
        scales, shifts, heights = scales[None], shifts[None], heights[None]
    return _padded(scales), _padded(shifts), _padded(heights, _IMPOSSIBLE)


class Bank:
    """A stack of models, ready to score. Models that share their variances take the cheaper kernel."""

    def __init__(self, models: Gmm) -> None:
        self.size = len(models.means)
        if models.variances.ndim == 3:
            self._centre = centre_of(models)
            self._kernel, self._packed = kernels.score_separate, [*pack(models, self._centre)]
            return
        reference = models[-1]
        self._centre = centre_of(reference)
        moves = models.means.astype(np.float64) - reference.means
        slopes = (_LOG2E * moves / reference.variances).astype(np.float32)
        midpoints = reference.means + moves / 2 - self._centre
        gains = np.atleast_2d(np.log2(models.weights / reference.weights))
        offsets = gains - np.einsum("smd,smd->sm", slopes, midpoints)
        scales, shifts, heights = pack(reference, self._centre)
        # For each mixture: the greatest height in any model, and the furthest scaled move of its mean.
        ceilings = (heights + _padded(gains).max(axis=0))[0]
        reaches = _padded(np.sqrt(np.einsum("smd,smd->sm", slopes, moves) / 2)).max(axis=0)
        self._kernel = kernels.score_shared
        self._packed = [scales, shifts, heights, _padded(slopes), _padded(offsets), ceilings, reaches]

    def replace(self, index: int, model: Gmm) -> None:
        """Swap one model of a stack whose models have their own variances."""
        for packed, new in zip(self._packed, pack(model, self._centre), strict=True):
            packed[index] = new[0]

    def frame_scores(self, frames: Floats, chosen: Integers | None = None) -> Float32:
        """Log-likelihoods, models × frames, of every model or of the chosen ones."""
        return self._padded_scores(frames, self._rows(chosen))[:, : len(frames)]

    def totals(self, frames: Floats, weights: Floats, chosen: Integers | None = None) -> Floats:
        """Weighted sums of log-likelihoods, weightings × models, for weights of weightings × frames.

        The weightings share one pass, and a frame that none of them uses is not scored.
        """
        if weights.shape[1:] != (len(frames),):
            raise ValueError(f"weights of shape {weights.shape} do not fit {len(frames)} frames")
        rows = self._rows(chosen)
        totals = np.zeros((len(weights), len(rows)))
        for start in range(0, len(frames), _BLOCK_FRAMES):
            used = start + np.flatnonzero(weights[:, start : start + _BLOCK_FRAMES].any(axis=0))
            scores = self._padded_scores(frames[used], rows)
            for weighting, total in zip(weights, totals, strict=True):
                kernels.add_weighted(scores, weighting[used].astype(np.float64), total)
        return totals

    def mean_scores(self, frames: Floats) -> Floats:
        """Each model's mean log-likelihood over the frames."""
        means: Floats = self.totals(frames, np.full((1, len(frames)), 1 / len(frames)))[0]
        return means

    def _rows(self, chosen: Integers | None) -> Integers:
        rows = np.arange(self.size)
        return rows if chosen is None else rows[chosen]

    def _padded_scores(self, frames: Floats, rows: Integers) -> Float32:
        require_dimensions(frames, self._centre)
        out = np.empty((len(rows), len(frames) + -len(frames) % LANES), np.float32)
        self._kernel(np.ascontiguousarray(frames, np.float32), self._centre, *self._packed, rows, out)
        return out


def require_dimensions(frames: Floats, centre: Float32) -> None:
    """The kernels check no bounds."""
    if frames.shape[1:] != centre.shape:
        raise ValueError(f"frames of shape {frames.shape} do not fit models of {len(centre)} dimensions")

"""The E-step: statistics that add up, from which EM, MAP and MCE each take their own step."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.gmm import kernels
from sidlab.stages.gmm.bank import centre_of, pack, require_dimensions
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.parallel import thread_imap
from sidlab.stages.types import Floats

_BLOCK_FRAMES = 6144  # summed in float32 within a block, and in float64 in a fixed order across blocks


@dataclass(frozen=True)
class Statistics:
    """Sums over frames of the posterior p, p·(x - mean) and p·(x - mean)², for each mixture."""

    counts: Floats
    first: Floats
    second: Floats  # no columns unless it was asked for
    log_likelihood: float


class Collector:
    """Collects statistics under one model, which it packs once."""

    def __init__(self, gmm: Gmm, second_order: bool = True) -> None:
        self._centre = centre_of(gmm)
        self._packed = pack(gmm, self._centre)
        self._means = gmm.means.astype(np.float64) - self._centre
        self._second_order = second_order

    def __call__(self, frames: Floats, weights: Floats | None = None) -> Statistics:
        require_dimensions(frames, self._centre)
        frames = np.ascontiguousarray(frames, np.float32)
        frame_weights = np.empty(len(frames), np.float32)
        frame_weights[:] = 1 if weights is None else weights
        means = self._means
        mixtures, dimensions = means.shape

        def block(start: int) -> tuple[Floats, float]:
            span = slice(start, start + _BLOCK_FRAMES)
            out = np.empty((mixtures, 1 + (2 if self._second_order else 1) * dimensions))
            return out, kernels.accumulate(
                frames[span], frame_weights[span], self._centre, *self._packed, out
            )

        blocks = thread_imap(block, range(0, max(1, len(frames)), _BLOCK_FRAMES))
        sums, log_likelihood = next(blocks)
        for more, score in blocks:
            sums += more
            log_likelihood += score

        counts, linear, second = sums[:, :1], sums[:, 1 : 1 + dimensions], sums[:, 1 + dimensions :]
        first = linear - counts * means
        if self._second_order:
            second = second - means * (linear + first)
        return Statistics(counts[:, 0], first, second, log_likelihood)

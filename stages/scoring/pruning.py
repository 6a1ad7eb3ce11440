"""The fast mode: hopeless speakers drop out before they have been scored on every frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Count, Floats, Fraction, Integers


@dataclass(frozen=True)
class Pruning:
    """Each round scores more frames, spread over the utterance, and keeps a share of the speakers.

    The last speakers standing get their exact scores. The others keep the estimate on which they dropped
    out, held below those who beat them.
    """

    frames: tuple[Count, ...] = (24, 48, 96)  # new frames in each round; a last round takes the rest
    keep: Fraction = 0.25
    fewest: Count = 4

    def __call__(
        self, totals: Callable[[Floats, Integers], Floats], weights: Floats, speakers: int
    ) -> Floats:
        """`totals(weights, chosen)` sums the chosen speakers' scores under weights of frames × bands."""
        used = np.flatnonzero(weights.any(axis=1))
        # Any leading part of a golden-ratio order covers the utterance evenly.
        order = used[np.argsort(np.arange(len(used)) * 0.6180339887498949 % 1)]
        rounds = [frames for frames in np.split(order, np.cumsum(self.frames)) if len(frames)]
        sums, scores, alive = np.zeros(speakers), np.zeros(speakers), np.arange(speakers)
        heard, dropped = 0.0, []
        for frames in rounds:
            if heard:
                alive = alive[np.argsort(-sums[alive], kind="stable")]
                survivors = max(self.fewest, math.ceil(self.keep * len(alive)))
                dropped.append((alive[survivors:], alive[:survivors]))
                alive = alive[:survivors]
            part = np.zeros_like(weights)
            part[frames] = weights[frames]
            heard += part.sum()
            sums[alive] += totals(part, alive)
            scores[alive] = sums[alive] * weights.sum() / heard
        for losers, winners in reversed(dropped):
            if len(losers):
                scores[losers] -= max(0, scores[losers].max() - scores[winners].min() + 1e-3)
        return scores

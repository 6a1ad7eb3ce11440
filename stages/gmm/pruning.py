"""The fast mode: hopeless speakers drop out before they have been scored on every frame."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sidlab.stages.types import Count, Floats, Integers, Positive

_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Pruning:
    """Each round doubles the frames scored, and drops the speakers who trail the leader by too much.

    The finalists get their exact scores. The others stay as far behind the finalists' mean as they were
    when they dropped out, so none of them can win.
    """

    frames: Count = 24  # in the first round
    beam: Positive = 3  # the lead that drops a speaker, in standard errors
    fewest: Count = 4  # finalists

    def __call__(
        self, totals: Callable[[Integers, Integers], Floats], weights: Floats, speakers: int
    ) -> Floats:
        """`totals(frames, chosen)` sums the chosen speakers' scores on those frames, under these weights."""
        used = np.flatnonzero(weights)
        # Any leading part of a golden-ratio order covers the utterance evenly.
        order = used[np.argsort(np.arange(len(used)) * _GOLDEN_RATIO % 1)]
        shares = weights[order] / weights.sum()
        covered, squares = shares.cumsum(), (shares**2).cumsum()

        sums, alive = np.zeros(speakers), np.arange(speakers)
        rounds: list[tuple[Integers, Floats]] = []
        start, end, deviation = 0, self.frames, 0.0
        while end < len(order) and len(alive) > self.fewest:
            sums[alive] += totals(order[start:end], alive)
            estimates, error = sums / covered[end - 1], squares[end - 1] ** 0.5 / covered[end - 1]
            # Over so few frames, speakers differ mostly by chance: their scatter measures one frame's noise.
            deviation = deviation or float(estimates.std() / error)
            margin = self.beam * deviation * error * max(0, 1 - covered[end - 1]) ** 0.5
            rounds.append((alive, estimates))
            ranked = np.sort(estimates[alive])
            alive = alive[estimates[alive] >= min(ranked[-1] - margin, ranked[-self.fewest])]
            start, end = end, 2 * end
        sums[alive] += totals(order[start:], alive)

        finals = sums[alive]
        for survivors, estimates in rounds:
            sums[survivors] = estimates[survivors] + (finals - estimates[alive]).mean()
        sums[alive] = finals
        return sums

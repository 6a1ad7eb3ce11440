"""GMM scorers: the weighted mean log-likelihood of the cells, less the UBM's where there is one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.scoring.pruning import Pruning
from sidlab.stages.system import Score
from sidlab.stages.types import Arrays, Booleans, Floats, Integers


@dataclass(frozen=True)
class Likelihood:
    """`bands` says how a frame's bands meet the sum over mixtures.

    together: the whole vector, under the mean of its bands' weights.
    separate: each band alone, the others marginalised, as in the multi-band paper.
    joint: a frame's reliable bands (those of weight above 0) as one vector, the others marginalised.
    """

    bands: Literal["together", "separate", "joint"] = "together"
    pruning: Pruning | None = None

    def __call__(self, ubm: Arrays, models: Arrays) -> Score:
        stack = _with_ubm(Gmm.of(models), Gmm.of(ubm)) if ubm else Gmm.of(models)
        speakers = len(models["means"])
        bank: Callable[[tuple[int, ...]], Bank] = cache(
            lambda columns: Bank(stack.marginal(np.array(columns)))
        )

        def totals(features: Features, weights: Floats, chosen: Integers) -> Floats:
            rows = np.append(chosen, speakers) if ubm else chosen
            sums = np.zeros((len(weights), len(rows)))
            for kept, frame_weights in self._streams(weights):
                columns = np.flatnonzero(kept[features.bands])
                sums += bank(tuple(columns)).totals(features.values[:, columns], frame_weights, rows)
            return sums[:, :-1] - sums[:, -1:] if ubm else sums

        def score(features: Features, weights: Floats) -> Floats:
            cells = weights.sum(axis=(1, 2), dtype=np.float64, keepdims=True)
            shares = weights / cells * (weights.shape[2] if self.bands == "together" else 1)
            if self.pruning is None:
                return totals(features, shares, np.arange(speakers))
            return np.array(
                [
                    self.pruning(
                        lambda part, chosen: totals(features, part[None], chosen)[0], share, speakers
                    )
                    for share in shares
                ]
            )

        return score

    def _streams(self, weights: Floats) -> Iterator[tuple[Booleans, Floats]]:
        """Sets of bands to score as one vector, each with its weightings × frames."""
        count = weights.shape[2]
        if self.bands == "together":
            yield np.ones(count, bool), weights.mean(axis=2)
        elif self.bands == "separate":
            yield from zip(np.eye(count, dtype=bool), weights.transpose(2, 0, 1), strict=True)
        else:
            reliable = weights > 0
            for kept in np.unique(reliable[reliable.any(axis=2)], axis=0):
                yield kept, weights[..., kept].mean(axis=2) * (reliable == kept).all(axis=2)


def _with_ubm(models: Gmm, ubm: Gmm) -> Gmm:
    """The stack with the UBM as its last model."""
    if models.means.shape[1:] != ubm.means.shape:
        raise SidlabError(
            f"models of {models.means.shape[1]} mixtures cannot be scored against a UBM of {len(ubm.means)}: "
            "give both the same number, or set the system's ubm to null"
        )

    def joined(theirs: Floats, its: Floats) -> Floats:
        return theirs if theirs.ndim == its.ndim else np.concatenate([theirs, its[None]])

    return Gmm(
        joined(models.weights, ubm.weights),
        joined(models.means, ubm.means),
        joined(models.variances, ubm.variances),
    )

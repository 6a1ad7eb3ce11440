"""GMM scorers: the weighted mean log-likelihood of the cells, less the UBM's where there is one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from typing import Literal

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.pruning import Pruning
from sidlab.stages.system import Score
from sidlab.stages.types import Arrays, Booleans, Float32, Floats, Integers

_Stream = tuple[Bank, Float32, Floats]  # some bands' models, their columns, and weightings × frames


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

        def streams(features: Features, shares: Floats) -> Iterator[_Stream]:
            for kept, frame_weights in self._band_sets(shares):
                columns = np.flatnonzero(kept[features.bands])
                yield bank(tuple(columns.tolist())), features.values.take(columns, axis=1), frame_weights

        def totals(parts: Iterable[_Stream], frames: Integers | slice, chosen: Integers) -> Floats:
            rows = np.append(chosen, speakers) if ubm else chosen
            sums = reduce(
                np.add,
                (bank.totals(values[frames], weights[:, frames], rows) for bank, values, weights in parts),
            )
            return sums[:, :-1] - sums[:, -1:] if ubm else sums

        def pruned(pruning: Pruning, features: Features, shares: Floats) -> Floats:
            parts = list(streams(features, shares[None]))
            return pruning(
                lambda frames, chosen: totals(parts, frames, chosen)[0], shares.sum(axis=1), speakers
            )

        def score(features: Features, weights: Floats) -> Floats:
            cells = weights.sum(axis=(1, 2), dtype=np.float64, keepdims=True)
            shares = weights / cells * (weights.shape[2] if self.bands == "together" else 1)
            if self.pruning:
                return np.array([pruned(self.pruning, features, each) for each in shares])
            return totals(streams(features, shares), slice(None), np.arange(speakers))

        return score

    def _band_sets(self, weights: Floats) -> Iterator[tuple[Booleans, Floats]]:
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

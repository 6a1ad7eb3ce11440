"""Systems over systems."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from sidlab.stages.corpora.manifest import TrainingRole
from sidlab.stages.errors import SidlabError
from sidlab.stages.system import AnySystem, Leaf, checked_rows
from sidlab.stages.types import Arrays, Float32, Floats, Integers


def combine(system: AnySystem, leaf_scores: Iterable[Float32], fitted: Iterable[Arrays]) -> Float32:
    """A system's scores from those of its `leaves`, and from what each of its `combinations` learnt."""
    scores, settings = iter(leaf_scores), iter(fitted)

    def evaluate(node: AnySystem) -> Float32:
        if isinstance(node, Leaf):
            return next(scores)
        own, members = next(settings), [evaluate(member) for member in node.members]
        return checked_rows(node(own, members), node, *members[0].shape)

    return evaluate(system)


@dataclass(frozen=True)
class Fusion:
    """A weighted sum of the members' scores."""

    members: tuple[AnySystem, ...]
    weights: tuple[float, ...] | None = None
    fitted_on: ClassVar[TrainingRole | None] = None

    def __post_init__(self) -> None:
        if not self.members or len(self.weights or self.members) != len(self.members):
            raise SidlabError("give at least one member, and one weight for each")

    def fit(self, scores: Sequence[Float32], truth: Integers) -> Arrays:
        return {}

    def __call__(self, fitted: Arrays, scores: Sequence[Float32]) -> Float32:
        weights = self.weights or [1] * len(scores)
        return np.asarray(
            sum(weight * each for weight, each in zip(weights, scores, strict=True)), np.float32
        )


@dataclass(frozen=True)
class BestOnValidation:
    """The member with the fewest errors on validation speech; the first of equals."""

    members: tuple[AnySystem, ...]
    fitted_on: ClassVar[TrainingRole | None] = "validate"

    def fit(self, scores: Sequence[Float32], truth: Integers) -> Arrays:
        return {"chosen": np.asarray(np.argmax([(each.argmax(axis=1) == truth).sum() for each in scores]))}

    def __call__(self, fitted: Arrays, scores: Sequence[Float32]) -> Float32:
        return scores[int(fitted["chosen"])]


@dataclass(frozen=True)
class Normalised:
    """Scores in standard deviations above an impostor's.

    z: against each model's scores on other speakers' background speech.
    t: against the other enrolled speakers' scores on the same test.
    s: the mean of the two.
    """

    system: AnySystem
    norm: Literal["z", "t", "s"]

    @property
    def members(self) -> tuple[AnySystem]:
        return (self.system,)

    @property
    def fitted_on(self) -> TrainingRole | None:
        return None if self.norm == "t" else "background"

    def fit(self, scores: Sequence[Float32], truth: Integers) -> Arrays:
        impostor = truth[:, None] != np.arange(scores[0].shape[1])
        mean = scores[0].mean(axis=0, dtype=np.float64, where=impostor)
        return {
            "speaker_mean": mean,
            "speaker_spread": scores[0].std(axis=0, dtype=np.float64, where=impostor),
        }

    def __call__(self, fitted: Arrays, scores: Sequence[Float32]) -> Float32:
        raw, normalised = scores[0].astype(np.float64), list[Floats]()
        if self.norm != "t":
            normalised.append((raw - fitted["speaker_mean"]) / np.maximum(fitted["speaker_spread"], 1e-9))
        if self.norm != "z":
            normalised.append(_against_the_others(raw))
        return np.asarray(np.mean(normalised, axis=0), np.float32)


def _against_the_others(scores: Floats) -> Floats:
    centred: Floats = scores - scores.mean(axis=1, keepdims=True)
    others = scores.shape[1] - 1
    if others < 2:  # one score has no spread
        return centred
    mean = -centred / others
    variance = ((centred**2).sum(axis=1, keepdims=True) - centred**2) / others - mean**2
    return np.asarray((centred - mean) / np.sqrt(np.maximum(variance, 1e-18)))

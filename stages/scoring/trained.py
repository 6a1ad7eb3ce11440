"""Several trained systems scoring the same test, and sharing whatever work they can."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import run_front_end
from sidlab.stages.features.frames import Features
from sidlab.stages.features.reliability import OracleSnr
from sidlab.stages.features.silence import audible
from sidlab.stages.gmm.likelihood import Likelihood
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import AnySystem, Reliability, Score, System, Weights, checked_rows, leaves
from sidlab.stages.types import Booleans, Float32, Floats


@dataclass(frozen=True)
class TrainedSystem:
    system: System
    score: Score  # systems that hold the same object are scored in one call
    speakers: int | None = None  # how many scores it must give


def score_test(
    trained: Sequence[TrainedSystem],
    samples: Float32,
    rate: int,
    noise: Float32 | None = None,
    known: dict[int, Features] | None = None,
) -> tuple[Float32, Booleans]:
    """Scores (systems × speakers), and whether each system fell back on its best cells.

    `noise` is what was added to the samples; it reaches an oracle and nothing else.
    `known` holds features that were extracted before, under the `id` of their front end.
    """
    kept = audible(samples, rate)
    samples, noise = samples[kept], None if noise is None else noise[kept]
    features, masks = dict(known or {}), dict[int, Weights]()
    groups: dict[Score, list[int]] = {}
    for number, each in enumerate(trained):
        front_end, reliability = each.system.front_end, each.system.reliability
        if id(front_end) not in features:
            features[id(front_end)] = run_front_end(front_end, samples, rate)
        if reliability and id(reliability) not in masks:
            masks[id(reliability)] = _mask(reliability, samples, rate, noise)
        groups.setdefault(each.score, []).append(number)

    scores, fallback = dict[int, Floats](), np.zeros(len(trained), bool)
    for score, numbers in groups.items():
        first = trained[numbers[0]]
        shared = features[id(first.system.front_end)]
        weights = [_aligned(masks.get(id(trained[number].system.reliability)), shared) for number in numbers]
        given = score(shared, np.stack([each.values for each in weights]))
        checked = checked_rows(given, first.system.scorer, len(numbers), first.speakers)
        scores.update(zip(numbers, checked, strict=True))
        fallback[numbers] = [each.fallback for each in weights]
    return np.array([scores[number] for number in range(len(trained))]), fallback


def weighted_features(system: System, samples: Float32, rate: int) -> tuple[Features, Floats]:
    """What one system's scorer is given of a test."""
    samples = samples[audible(samples, rate)]
    features = run_front_end(system.front_end, samples, rate)
    mask = _mask(system.reliability, samples, rate, None) if system.reliability else None
    return features, _aligned(mask, features).values


def exact(system: System) -> System:
    """The fast mode only estimates the losers' scores, which normalisation and fusion lean on."""
    if isinstance(system.scorer, Likelihood) and system.scorer.pruning:
        return replace(system, scorer=replace(system.scorer, pruning=None))
    return system


def try_out(systems: Mapping[str, AnySystem], default_rate: int) -> None:
    """Give each system a second of noise, so that settings which fit no audio are refused before training."""
    for name, system in systems.items():
        try:
            for leaf in leaves(system):
                rate = leaf.rate or default_rate
                samples = generator("try out").normal(0, 0.1, rate).astype(np.float32)
                if isinstance(leaf, System):
                    weighted_features(leaf, samples, rate)
                else:
                    run_front_end(leaf.front_end, samples, rate)
        except SidlabError as error:
            raise SidlabError(f"system.{name}: {error}") from error


def _mask(reliability: Reliability, samples: Float32, rate: int, noise: Float32 | None) -> Weights:
    if isinstance(reliability, OracleSnr):
        return reliability(samples, rate, noise)
    weights = reliability(samples, rate)
    return weights if isinstance(weights, Weights) else Weights(np.asarray(weights))


def _aligned(weights: Weights | None, features: Features) -> Weights:
    """Weights for just the frames that the front end kept, with a column for each of its bands."""
    aligned = np.ones((len(features.values), features.bands.max() + 1), np.float32)
    if weights is None:
        return Weights(aligned)
    shape = weights.values.shape
    if len(shape) != 2 or shape[0] <= features.frames[-1] or shape[1] not in (1, aligned.shape[1]):
        raise SidlabError(
            f"weights of shape {shape} do not fit {len(aligned)} frames × {aligned.shape[1]} bands: "
            "give the reliability part the framing and bands of the system's front end"
        )
    kept = weights.values[features.frames]
    if not kept.any():
        return Weights(aligned, fallback=True)
    aligned[:] = kept
    return Weights(aligned, weights.fallback)

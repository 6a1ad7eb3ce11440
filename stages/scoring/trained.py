"""Several trained systems listening to the same test, and sharing whatever work they can."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import run_front_end
from sidlab.stages.features.frames import Features
from sidlab.stages.features.reliability import OracleSnr
from sidlab.stages.features.silence import audible
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import AnySystem, Reliability, Score, System, Weights, leaves
from sidlab.stages.types import Booleans, Float32, Floats


@dataclass(frozen=True)
class TrainedSystem:
    system: System
    score: Score  # listeners that hold the same object are scored in one call


def listen(
    panel: Sequence[TrainedSystem],
    samples: Float32,
    rate: int,
    noise: Float32 | None = None,
    known: dict[int, Features] | None = None,
) -> tuple[Float32, Booleans]:
    """Scores (listeners × speakers), and whether each listener fell back on its best cells.

    `noise` is what was added to the samples; it reaches an oracle and nothing else.
    `known` holds features that were extracted before, under the `id` of their front end.
    """
    heard = audible(samples, rate)
    samples, noise = samples[heard], None if noise is None else noise[heard]
    features, judged = dict(known or {}), dict[int, Weights]()
    groups: dict[Score, list[int]] = {}
    for number, listener in enumerate(panel):
        front_end, reliability = listener.system.front_end, listener.system.reliability
        if id(front_end) not in features:
            features[id(front_end)] = run_front_end(front_end, samples, rate)
        if reliability and id(reliability) not in judged:
            judged[id(reliability)] = judge(reliability, samples, rate, noise)
        groups.setdefault(listener.score, []).append(number)

    scores, fallback = dict[int, Floats](), np.zeros(len(panel), bool)
    for score, numbers in groups.items():
        shared = features[id(panel[numbers[0]].system.front_end)]
        weights = [_fitted(judged.get(id(panel[number].system.reliability)), shared) for number in numbers]
        scores.update(zip(numbers, score(shared, np.stack([each.values for each in weights])), strict=True))
        fallback[numbers] = [each.fallback for each in weights]
    stacked = np.array([scores[number] for number in range(len(panel))], np.float32)
    if not np.isfinite(stacked).all():
        raise SidlabError("a scorer gave a score that is not finite: check the system's own parts")
    return stacked, fallback


def try_out(systems: Mapping[str, AnySystem], rate: int) -> None:
    """Play each system a second of noise, so that settings which fit no audio are refused before training."""
    samples = generator("try out").normal(0, 0.1, rate).astype(np.float32)
    for name, system in systems.items():
        try:
            for leaf in leaves(system):
                features = run_front_end(leaf.front_end, samples, rate)
                _fitted(judge(leaf.reliability, samples, rate, None) if leaf.reliability else None, features)
        except SidlabError as error:
            raise SidlabError(f"system.{name}: {error}") from error


def judge(reliability: Reliability, samples: Float32, rate: int, noise: Float32 | None) -> Weights:
    if isinstance(reliability, OracleSnr):
        return reliability(samples, rate, noise)
    weights = reliability(samples, rate)
    return weights if isinstance(weights, Weights) else Weights(weights)


def _fitted(weights: Weights | None, features: Features) -> Weights:
    """Weights for just the frames that the front end kept, with a column for each of its bands."""
    fitted = np.ones((len(features.values), features.bands.max() + 1), np.float32)
    if weights is None:
        return Weights(fitted)
    shape = weights.values.shape
    if len(shape) != 2 or shape[0] <= features.frames[-1] or shape[1] not in (1, fitted.shape[1]):
        raise SidlabError(
            f"weights of shape {shape} do not fit {len(fitted)} frames × {fitted.shape[1]} bands: "
            "give the reliability part the framing and bands of the system's front end"
        )
    kept = weights.values[features.frames]
    if not kept.any():
        return Weights(fitted, fallback=True)
    fitted[:] = kept
    return Weights(fitted, weights.fallback)

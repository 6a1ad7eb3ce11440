"""Scoring just the pairs of a trial list. An entry's `scores` has one value for each line of the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from sidlab.pipeline.config.fingerprint import Keyed, fingerprint
from sidlab.pipeline.steps.backend import FittedBackEnd, chain_of
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.embeddings import Vectors
from sidlab.pipeline.steps.features import CleanFeatures
from sidlab.pipeline.steps.map import Enrolment
from sidlab.pipeline.steps.scoring import Fitted
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.backends.chain import score_vectors
from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.scoring.combination import combine
from sidlab.stages.scoring.trained import TrainedSystem, score_test
from sidlab.stages.system import Combination, System, checked_arrays
from sidlab.stages.types import Arrays, Float32, Integers

_VECTORS_TOGETHER = 256


class Listed(Keyed):
    def __init__(self, split: ListedSplit) -> None:
        self.split = split
        self.models, self.tests = split.pairs.T

    @cached_property
    def key(self) -> str:
        return fingerprint([self.split.trials, self.split.pairs.tolist()])

    def scored(self, score: Callable[[slice, Integers], Float32], together: int, label: str) -> Float32:
        """`score` is given so many tests at a time, and the numbers of their trials."""
        order, starts = np.argsort(self.tests, kind="stable"), range(0, self.tests.max() + 1, together)
        groups = list(
            zip(starts, np.split(order, np.searchsorted(self.tests[order], starts[1:])), strict=True)
        )
        found = thread_map(lambda group: score(slice(group[0], group[0] + together), group[1]), groups, label)
        scores = np.empty(len(order), np.float32)
        scores[order] = np.concatenate(found)
        return scores


@dataclass(frozen=True, eq=False)
class ListedScores(Step):
    stage = "scoring"
    listed: Listed
    condition: Condition

    def __str__(self) -> str:
        return f"{len(self.listed.tests):,} trials' scores ({self.condition})"

    def compute(self, load: Load) -> Arrays:
        return {
            "scores": self.scores(load),
            "pairs": self.listed.split.pairs,
            "models": np.array(self.listed.split.speakers),
            "utterances": np.array([one.id for one in self.condition.speech.utterances]),
            "targets": np.array([trial.target for trial in self.listed.split.trials]),
            "channel": np.array(self.condition.channel),
            "noises": np.array(self.condition.noises),
        }

    def scores(self, load: Load) -> Float32:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class ListedFrameScores(ListedScores):
    system: System
    rate: int
    enrolment: Enrolment
    features: CleanFeatures | None  # where the speech is clean

    def scores(self, load: Load) -> Float32:
        system, ubm, enrolled = self.system, self.enrolment.background(load), load(self.enrolment)
        waveforms, read_at = self.condition.waveforms(load), self.condition.speech.rate
        features = self.features.each(load) if self.features else []

        @lru_cache(maxsize=2)  # many lists try every test against the same models
        def trained(models: tuple[int, ...]) -> TrainedSystem:
            own = system.model.finish(ubm, {name: values[list(models)] for name, values in enrolled.items()})
            scorer = system.scorer(ubm, checked_arrays(own, system.model, "finish"))
            return TrainedSystem(system, scorer, len(models))

        def score(tests: slice, trials: Integers) -> Float32:
            models, columns = np.unique(self.listed.models[trials], return_inverse=True)
            samples, noise = waveforms(tests.start)
            noise = None if noise is None else resampled(noise, read_at, self.rate)
            known = {id(system.front_end): each for each in features[tests]}
            samples = resampled(samples, read_at, self.rate)
            scores, _ = score_test([trained(tuple(models.tolist()))], samples, self.rate, noise, known)
            return np.asarray(scores[0, columns])

        return self.listed.scored(score, 1, f"scoring {self.condition}")


@dataclass(frozen=True, eq=False)
class ListedVectorScores(ListedScores):
    fitted: FittedBackEnd
    tests: Vectors

    def scores(self, load: Load) -> Float32:
        trained = self.fitted.back_end, load(self.fitted), chain_of(self.fitted.transforms, load)
        vectors, listed = load(self.tests)["vectors"], self.listed

        def score(tests: slice, trials: Integers) -> Float32:
            block = score_vectors(*trained, vectors[tests], len(self.fitted.speakers))
            return np.asarray(block[listed.tests[trials] - tests.start, listed.models[trials]])

        return listed.scored(score, _VECTORS_TOGETHER, f"scoring {self.condition}")


@dataclass(frozen=True, eq=False)
class ListedCombined(ListedScores):
    """A combination is given the list as one test, with a column for each trial."""

    combination: Combination
    fitted: tuple[Fitted | None, ...]  # in the order of `combinations`
    leaves: tuple[ListedScores, ...]

    def scores(self, load: Load) -> Float32:
        settings = [
            {
                name: values[self.listed.models] if name.startswith("speaker_") else values
                for name, values in (load(step) if step else {}).items()
            }
            for step in self.fitted
        ]
        rows: Sequence[Float32] = [load(leaf)["scores"][None] for leaf in self.leaves]
        return combine(self.combination, rows, settings).ravel()

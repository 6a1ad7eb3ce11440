"""The scoring stage. An entry holds one system's scores in one condition, and is the file that users open."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.steps.backend import FittedBackEnd, chain_of
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.embeddings import Vectors
from sidlab.pipeline.steps.features import CleanFeatures
from sidlab.pipeline.steps.map import SpeakerModels
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.backends.chain import score_vectors
from sidlab.stages.runtime.parallel import thread_imap, thread_map
from sidlab.stages.scoring.combination import combine
from sidlab.stages.scoring.trained import TrainedSystem, score_test
from sidlab.stages.system import Combination, Score, System, checked_arrays
from sidlab.stages.types import Arrays, Booleans, Float32, Integers

_VECTORS_TOGETHER = 256
_MOST_BATCH_SCORES = 10**8  # bounds memory: more systems than fit are scored in several passes


@dataclass(frozen=True, eq=False)
class Scores(Step):
    stage = "scoring"
    system: System
    rate: int
    trained: SpeakerModels | Refined
    speakers: tuple[str, ...]
    condition: Condition
    features: CleanFeatures | None  # where the speech is clean

    def __str__(self) -> str:
        return f"the scores of {self.condition}"

    @property
    def batch(self) -> Hashable:
        return fingerprint([self.condition, self.rate, self.speakers])

    @classmethod
    def compute_together(cls, steps: Sequence[Self], load: Load) -> Iterable[Arrays]:
        size = len(steps[0].condition.speech.utterances) * len(steps[0].speakers)
        together = max(1, _MOST_BATCH_SCORES // size)
        for start in range(0, len(steps), together):
            yield from _one_pass(steps[start : start + together], load)


def _one_pass(steps: Sequence[Scores], load: Load) -> Iterable[Arrays]:
    condition, speakers, rate = steps[0].condition, steps[0].speakers, steps[0].rate
    scorers: dict[tuple[str, int], Score] = {}
    trained, clean = [], {}
    for step in steps:
        if (shared := (step.trained.key, id(step.system.scorer))) not in scorers:
            scorers[shared] = step.system.scorer(step.trained.background(load), step.trained.models(load))
        trained.append(TrainedSystem(step.system, scorers[shared], len(speakers)))
        if step.features and id(step.system.front_end) not in clean:
            clean[id(step.system.front_end)] = step.features.each(load)
    waveforms, tests = condition.waveforms(load), len(condition.speech.utterances)

    def score(test: int) -> tuple[Float32, Booleans]:
        samples, noise = waveforms(test)
        noise = None if noise is None else resampled(noise, condition.speech.rate, rate)
        known = {front_end: features[test] for front_end, features in clean.items()}
        return score_test(trained, resampled(samples, condition.speech.rate, rate), rate, noise, known)

    scores = np.empty((len(steps), tests, len(speakers)), np.float32)
    fallback = np.empty((len(steps), tests), bool)
    for test, scored in enumerate(thread_imap(score, range(tests), f"scoring {condition}")):
        scores[:, test], fallback[:, test] = scored
    return (labelled_scores(steps[0], *each) for each in zip(scores, fallback, strict=True))


@dataclass(frozen=True, eq=False)
class VectorScores(Step):
    stage = "scoring"
    fitted: FittedBackEnd
    tests: Vectors

    def __str__(self) -> str:
        return f"the scores of {self.condition}"

    @property
    def condition(self) -> Condition:
        return self.tests.condition

    @property
    def speakers(self) -> tuple[str, ...]:
        return self.fitted.speakers

    def compute(self, load: Load) -> Arrays:
        trained = self.fitted.back_end, load(self.fitted), chain_of(self.fitted.transforms, load)
        vectors = load(self.tests)["vectors"]
        blocks = np.split(vectors, range(_VECTORS_TOGETHER, len(vectors), _VECTORS_TOGETHER))
        scores = thread_map(lambda block: score_vectors(*trained, block, len(self.speakers)), blocks)
        return labelled_scores(self, np.concatenate(scores), np.zeros(len(vectors), bool))


LeafScores = Scores | VectorScores


@dataclass(frozen=True, eq=False)
class Fitted(Step):
    stage = "scoring"
    combination: Combination
    members: tuple["AnyScores", ...]

    def __str__(self) -> str:
        return "the settings for combining scores"

    def compute(self, load: Load) -> Arrays:
        scores = [load(member)["scores"] for member in self.members]
        return checked_arrays(self.combination.fit(scores, truth(self.members[0])), self.combination, "fit")


@dataclass(frozen=True, eq=False)
class Combined(Step):
    stage = "scoring"
    combination: Combination
    fitted: tuple[Fitted | None, ...]  # in the order of `combinations`
    leaves: tuple[LeafScores, ...]

    def __str__(self) -> str:
        return f"the combined scores of {self.condition}"

    @property
    def condition(self) -> Condition:
        return self.leaves[0].condition

    @property
    def speakers(self) -> tuple[str, ...]:
        return self.leaves[0].speakers

    def settings(self, load: Load) -> Arrays:
        return self.all_settings(load)[0]

    def all_settings(self, load: Load) -> list[Arrays]:
        return [load(step) if step else {} for step in self.fitted]

    def compute(self, load: Load) -> Arrays:
        leaves = [load(leaf) for leaf in self.leaves]
        scores = combine(self.combination, [leaf["scores"] for leaf in leaves], self.all_settings(load))
        return labelled_scores(self, scores, np.any([leaf["fallback"] for leaf in leaves], axis=0))


AnyScores = LeafScores | Combined


class Scored(Protocol):
    """A step whose entry is a score file."""

    @property
    def condition(self) -> Condition: ...

    @property
    def speakers(self) -> tuple[str, ...]: ...


def truth(step: AnyScores) -> Integers:
    """Each test's own column, or -1 for a stranger."""
    columns = {speaker: column for column, speaker in enumerate(step.speakers)}
    return np.array([columns.get(one.speaker, -1) for one in step.condition.speech.utterances])


def labelled_scores(step: Scored, scores: Float32, fallback: Booleans) -> Arrays:
    tests = step.condition.speech.utterances
    return {
        "scores": scores,
        "utterances": np.array([one.id for one in tests]),
        "speakers": np.array(step.speakers),
        "spoken_by": np.array([one.speaker for one in tests]),
        "channel": np.array(step.condition.channel),
        "noises": np.array(step.condition.noises),
        "fallback": fallback,
    }

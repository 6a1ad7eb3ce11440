"""The scoring stage. An entry holds one system's scores in one condition, and is the file that users open."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.features import CleanFeatures
from sidlab.pipeline.steps.map import Enrolment
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.runtime.parallel import thread_imap
from sidlab.stages.scoring.trained import TrainedSystem, listen
from sidlab.stages.system import Combination, Score, System
from sidlab.stages.types import Arrays, Booleans, Float32, Integers

_MOST_BATCH_SCORES = 10**8  # bounds memory: more systems than fit are scored in several passes


@dataclass(frozen=True, eq=False)
class Scores(Step):
    stage = "scoring"
    system: System
    trained: Enrolment | Refined
    speakers: tuple[str, ...]
    condition: Condition
    features: CleanFeatures | None  # where the speech is clean

    def __str__(self) -> str:
        return str(self.condition)

    @property
    def batch(self) -> Hashable:
        return fingerprint([self.condition, self.speakers])

    @classmethod
    def compute_together(cls, steps: Sequence[Self], load: Load) -> Iterable[Arrays]:
        size = len(steps[0].condition.speech.utterances) * len(steps[0].speakers)
        together = max(1, _MOST_BATCH_SCORES // size)
        for start in range(0, len(steps), together):
            yield from _one_pass(steps[start : start + together], load)


def _one_pass(steps: Sequence[Scores], load: Load) -> Iterable[Arrays]:
    condition, speakers = steps[0].condition, steps[0].speakers
    scorers: dict[tuple[str, int], Score] = {}
    panel, clean = [], {}
    for step in steps:
        if (shared := (step.trained.key, id(step.system.scorer))) not in scorers:
            scorers[shared] = step.system.scorer(step.trained.background(load), step.trained.models(load))
        panel.append(TrainedSystem(step.system, scorers[shared]))
        if step.features and id(step.system.front_end) not in clean:
            clean[id(step.system.front_end)] = step.features.each(load)
    hear, tests = condition.waveforms(load), len(condition.speech.utterances)

    def score(test: int) -> tuple[Float32, Booleans]:
        samples, noise = hear(test)
        known = {front_end: features[test] for front_end, features in clean.items()}
        return listen(panel, samples, condition.speech.rate, noise, known)

    scores = np.empty((len(steps), tests, len(speakers)), np.float32)
    fallback = np.empty((len(steps), tests), bool)
    for test, heard in enumerate(thread_imap(score, range(tests), f"scoring {condition}")):
        scores[:, test], fallback[:, test] = heard
    return (_labelled(steps[0], *each) for each in zip(scores, fallback, strict=True))


@dataclass(frozen=True, eq=False)
class Fitted(Step):
    stage = "scoring"
    combination: Combination
    members: tuple["AnyScores", ...]

    def __str__(self) -> str:
        return "a combination's settings"

    def compute(self, load: Load) -> Arrays:
        return self.combination.fit(
            [load(member)["scores"] for member in self.members], truth(self.members[0])
        )


@dataclass(frozen=True, eq=False)
class Combined(Step):
    stage = "scoring"
    combination: Combination
    fitted: Fitted | None
    members: tuple["AnyScores", ...]

    def __str__(self) -> str:
        return f"a combination in {self.condition}"

    @property
    def condition(self) -> Condition:
        return self.members[0].condition

    @property
    def speakers(self) -> tuple[str, ...]:
        return self.members[0].speakers

    def settings(self, load: Load) -> Arrays:
        return load(self.fitted) if self.fitted else {}

    def compute(self, load: Load) -> Arrays:
        members = [load(member) for member in self.members]
        scores = self.combination(self.settings(load), [member["scores"] for member in members])
        return _labelled(self, scores, np.any([member["fallback"] for member in members], axis=0))


AnyScores = Scores | Combined


def truth(step: AnyScores) -> Integers:
    """Each test's own column, or -1 for a stranger."""
    columns = {speaker: column for column, speaker in enumerate(step.speakers)}
    return np.array([columns.get(one.speaker, -1) for one in step.condition.speech.utterances])


def _labelled(step: AnyScores, scores: Float32, fallback: Booleans) -> Arrays:
    tests = step.condition.speech.utterances
    return {
        "scores": scores,
        "utterances": np.array([one.id for one in tests]),
        "speakers": np.array(step.speakers),
        "spoken_by": np.array([one.speaker for one in tests]),
        "noises": np.array(step.condition.noises),
        "fallback": fallback,
    }

"""What strangers would score, simulated with held-out enrolment speech."""

from dataclasses import dataclass

import numpy as np

from sidlab.pipeline.steps.scoring import AnyScores, Scores, truth
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.scoring.calibration import best_of_the_others, without_own
from sidlab.stages.types import Arrays, Float32


@dataclass(frozen=True, eq=False)
class CalibrationTrials(Step):
    stage = "scoring"
    held_out: AnyScores

    def __str__(self) -> str:
        return "held-out trials"

    def compute(self, load: Load) -> Arrays:
        own = truth(self.held_out)

        def as_strangers(step: AnyScores) -> Float32:
            if isinstance(step, Scores):
                return without_own(load(step)["scores"], own)
            return step.combination(step.settings(load), [as_strangers(member) for member in step.members])

        scores, unknown = load(self.held_out)["scores"], as_strangers(self.held_out)
        return {
            "strangers": best_of_the_others(unknown, own),
            "spread": np.sqrt(unknown.var(axis=1, dtype=np.float64).mean()),
            "rivals": np.array(scores.shape[1] - 1),
            "best": scores.max(axis=1),
            "correct": scores[np.arange(len(own)), own] > best_of_the_others(scores, own),
        }

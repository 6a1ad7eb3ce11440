"""What strangers would score, simulated with held-out enrolment speech."""

from dataclasses import dataclass

import numpy as np

from sidlab.pipeline.steps.scoring import AnyScores, Combined, truth
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.scoring.calibration import best_of_the_others, without_own
from sidlab.stages.scoring.combination import combine
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class CalibrationTrials(Step):
    stage = "scoring"
    held_out: AnyScores

    def __str__(self) -> str:
        return "held-out trials"

    def compute(self, load: Load) -> Arrays:
        own = truth(self.held_out)

        step = self.held_out
        scores = load(step)["scores"]
        if isinstance(step, Combined):
            leaves = [without_own(load(leaf)["scores"], own) for leaf in step.leaves]
            unknown = combine(step.combination, leaves, step.all_settings(load))
        else:
            unknown = without_own(scores, own)
        return {
            "strangers": best_of_the_others(unknown, own),
            "spread": np.sqrt(unknown.var(axis=1, dtype=np.float64).mean()),
            "rivals": np.array(scores.shape[1] - 1),
            "best": scores.max(axis=1),
            "correct": scores[np.arange(len(own)), own] > best_of_the_others(scores, own),
        }

"""The ubm stage: whatever a system learns from background speech."""

from dataclasses import dataclass

from sidlab.pipeline.steps.features import Training
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.system import Background, checked_arrays
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class BackgroundModel(Step):
    stage = "ubm"
    speech: Training
    trainer: Background
    seed: int

    def __str__(self) -> str:
        mixtures = getattr(self.trainer, "mixtures", None)
        return f"a background model{f' of {mixtures} mixtures' if mixtures else ''}"

    def compute(self, load: Load) -> Arrays:
        return checked_arrays(self.trainer(self.speech.utterances(load), self.seed), self.trainer)

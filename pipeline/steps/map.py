"""The map stage: enrolment, by MAP or by whatever the system's model does."""

from dataclasses import dataclass

from sidlab.pipeline.steps.features import Training
from sidlab.pipeline.steps.step import Load, Step
from sidlab.pipeline.steps.ubm import BackgroundModel
from sidlab.stages.gallery.enrolment import enroll_each
from sidlab.stages.system import Model
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class Enrolment(Step):
    stage = "map"
    speech: Training
    ubm: BackgroundModel | None
    model: Model
    speakers: tuple[str, ...]
    seed: int

    def __str__(self) -> str:
        return f"{len(self.speakers):,} enrolments"

    def compute(self, load: Load) -> Arrays:
        return enroll_each(
            self.model, self.background(load), self.speech.utterances(load), self.speakers, self.seed
        )

    def background(self, load: Load) -> Arrays:
        return load(self.ubm) if self.ubm else {}

    def models(self, load: Load) -> Arrays:
        return self.model.finish(self.background(load), load(self))

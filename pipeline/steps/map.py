"""The map stage: enrolment, by MAP or by whatever the system's model does."""

from dataclasses import dataclass

from sidlab.pipeline.steps.features import Training
from sidlab.pipeline.steps.step import Load, Step
from sidlab.pipeline.steps.ubm import BackgroundModel
from sidlab.stages.gallery.enrolment import enroll_each
from sidlab.stages.system import Model, checked_arrays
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
        utterances = self.speech.utterances(load)
        return enroll_each(self.model, self.background(load), utterances, self.speakers, self.seed)

    def background(self, load: Load) -> Arrays:
        return load(self.ubm) if self.ubm else {}


@dataclass(frozen=True, eq=False)
class SpeakerModels(Step):
    stage = "map"
    enrolment: Enrolment

    def __str__(self) -> str:
        return f"{len(self.enrolment.speakers):,} speaker models"

    def compute(self, load: Load) -> Arrays:
        model = self.enrolment.model
        return checked_arrays(model.finish(self.background(load), load(self.enrolment)), model, "finish")

    def background(self, load: Load) -> Arrays:
        return self.enrolment.background(load)

    def models(self, load: Load) -> Arrays:
        return load(self)

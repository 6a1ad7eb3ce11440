"""The mce stage: refinement of the enrolled models."""

from dataclasses import dataclass

from sidlab.pipeline.steps.features import Stored, Training
from sidlab.pipeline.steps.map import SpeakerModels
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.system import Refinement, checked_arrays
from sidlab.stages.types import Arrays

_CURVE = "curve."


@dataclass(frozen=True, eq=False)
class Refined(Step):
    stage = "mce"
    start: SpeakerModels
    speech: Training
    validation: Stored
    refinement: Refinement

    def __str__(self) -> str:
        return f"{len(self.start.enrolment.speakers):,} refined models"

    def compute(self, load: Load) -> Arrays:
        train, validate = self.speech.utterances(load), self.validation.utterances(load)
        enrolment, start = self.start.enrolment, load(self.start)
        models, curve = self.refinement(start, enrolment.speakers, train, validate, enrolment.seed)
        given = models | {_CURVE + name: values for name, values in curve.items()}
        return checked_arrays(given, self.refinement)

    def background(self, load: Load) -> Arrays:
        return self.start.background(load)

    def models(self, load: Load) -> Arrays:
        return {name: values for name, values in load(self).items() if not name.startswith(_CURVE)}

    def curve(self, load: Load) -> Arrays:
        arrays = load(self).items()
        return {name.removeprefix(_CURVE): values for name, values in arrays if name.startswith(_CURVE)}

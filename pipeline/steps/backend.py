"""The backend stage: each transform's fit, and the back end's."""

from collections.abc import Sequence
from dataclasses import dataclass

from sidlab.pipeline.steps.embeddings import TrainingVectors
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.backends.chain import Chain, fit_back_end, fit_transform
from sidlab.stages.system import BackEnd, Transform
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class FittedTransform(Step):
    stage = "backend"
    transform: Transform
    earlier: tuple["FittedTransform", ...]
    background: TrainingVectors
    seed: int

    def __str__(self) -> str:
        return f"transform {len(self.earlier) + 1}"

    def compute(self, load: Load) -> Arrays:
        background = self.background.embeddings(load)
        return fit_transform(self.transform, chain_of(self.earlier, load), background, self.seed)


@dataclass(frozen=True, eq=False)
class FittedBackEnd(Step):
    stage = "backend"
    back_end: BackEnd
    transforms: tuple[FittedTransform, ...]
    enrolment: TrainingVectors
    background: TrainingVectors
    speakers: tuple[str, ...]
    seed: int

    def __str__(self) -> str:
        return f"the back end for {len(self.speakers):,} speakers"

    def compute(self, load: Load) -> Arrays:
        vectors = self.enrolment.embeddings(load, self.speakers), self.background.embeddings(load)
        return fit_back_end(self.back_end, chain_of(self.transforms, load), *vectors, self.seed)


def chain_of(transforms: Sequence[FittedTransform], load: Load) -> Chain:
    return [(step.transform, load(step)) for step in transforms]

"""`experiment=open_set` as steps: the very code of `sidlab train` and `sidlab identify`."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from sidlab.pipeline.identify import model_file
from sidlab.pipeline.identify.training import Training
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.scoring import labelled_scores
from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.gallery.identification import identify
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class TrainedGallery(Step):
    """Its entry holds what a model file would."""

    stage = "map"
    training: Training
    speech: Mapping[str, Speech]
    split: Split = field(compare=False)

    @classmethod
    def of(cls, training: Training, graph: Graph) -> Self:
        roles = {**graph.split.roles, "test": ()}
        if roles["background"] == roles["enroll"]:
            roles["background"] = ()  # as when `train` is given none
        speech = {str(role): each for role, each in graph.speech.items() if roles[role]}
        return cls(training, speech, replace(graph.split, roles=roles))

    def __str__(self) -> str:
        return f"a calibrated model of {len(self.split.speakers):,} speakers"

    def compute(self, load: Load) -> Arrays:
        return model_file.to_arrays(self.training.on_recordings(self.split))


@dataclass(frozen=True, eq=False)
class Answers(Step):
    """Scores, and for each test the threshold: infinite where it has too little speech to be named."""

    stage = "scoring"
    gallery: TrainedGallery
    condition: Condition

    def __str__(self) -> str:
        return f"the answers for {self.condition}"

    @property
    def speakers(self) -> tuple[str, ...]:
        return self.gallery.split.speakers

    @property
    def batch(self) -> Hashable:
        return self.gallery.key

    @classmethod
    def compute_together(cls, steps: Sequence[Self], load: Load) -> Iterable[Arrays]:
        gallery = model_file.from_arrays(load(steps[0].gallery), trust=True)
        return (step._answers(gallery, load) for step in steps)

    def _answers(self, gallery: Gallery, load: Load) -> Arrays:
        waveforms, speech = self.condition.waveforms(load), self.condition.speech

        def answer(test: int) -> tuple[list[float], bool]:
            found = identify(gallery, resampled(waveforms(test)[0], speech.rate, gallery.rate), None)
            by_name = dict(found.ranking)
            return [by_name[name] for name in gallery.recordings], found.reason is not None

        found = thread_map(answer, range(len(speech.utterances)), f"identifying {self.condition}")
        scores, refused = map(np.array, zip(*found, strict=True))
        threshold = gallery.threshold()
        thresholds = np.where(refused, np.inf, -np.inf if threshold is None else threshold)
        labelled = labelled_scores(self, scores.astype(np.float32), np.zeros(len(scores), bool))
        return labelled | {"thresholds": thresholds}

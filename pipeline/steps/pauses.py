"""The report on pauses, which says how much of them there was."""

from dataclasses import dataclass, replace

import numpy as np

from sidlab.pipeline.steps.report import Reported
from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Load
from sidlab.stages.corruption.pauses import Pauses
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False, kw_only=True)
class ReportedWithPauses(Reported):
    tests: Speech
    pauses: Pauses

    def compute(self, load: Load) -> Arrays:
        def seconds(test: int) -> float:
            return len(self.pauses(self.tests.read(test), self.tests.rate)) / self.tests.rate

        lengths = np.array(thread_map(seconds, range(len(self.tests.utterances)), "pauses"))
        note = f"For the channel pauses, each test was cut to {self.pauses}."
        if lengths.any():
            note += f" That left a median of {np.median(lengths[lengths > 0]):.2f} s"
            note += f" in {np.count_nonzero(lengths)} of {len(lengths)} tests."
        if not lengths.all():
            note += (
                f" {np.sum(lengths == 0)} tests had less than {self.pauses.shortest_seconds:g} s of pause. "
                "White noise took their place, so their answers are guesses."
            )
        note += f" Chance is {100 / len(self.corpus.split.speakers):.1f}%."
        return Reported.compute(replace(self, notes=(*self.notes, note)), load)

"""The corpus stage: the split, checked before any training."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False)
class CheckedCorpus(Step):
    """No other key depends on this one, so new test speech retrains nothing."""

    stage = "corpus"
    speech: Mapping[str, Speech]
    rate: int
    highest_hz: float
    split: Split = field(compare=False)

    def __str__(self) -> str:
        return (
            f"the check of {len({one.id for role in self.split.roles.values() for one in role}):,} utterances"
        )

    def compute(self, load: Load) -> Arrays:
        seconds = check(self.split, self.rate, self.highest_hz)
        rows = [(role, one.id, one.speaker) for role, dealt in self.split.roles.items() for one in dealt]
        roles, utterances, speakers = map(np.array, zip(*rows, strict=True))
        lengths = np.array([seconds[utterance] for _, utterance, _ in rows])
        return {"roles": roles, "utterances": utterances, "speakers": speakers, "seconds": lengths}

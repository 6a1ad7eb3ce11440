"""What every corpus reader yields, and what a protocol makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from sidlab.stages.audio.clip import Clip

Sex = Literal["f", "m"]
TrainingRole = Literal["background", "enroll", "refine", "validate"]
Role = Literal["background", "enroll", "refine", "validate", "test"]


@dataclass(frozen=True)
class Utterance:
    id: str  # unique in its corpus, and the same wherever the corpus is moved
    speaker: str
    audio: Clip
    sex: Sex | None = None
    session: str | None = None
    role: Role | None = None  # set only where the corpus itself prescribes one


@dataclass(frozen=True)
class Corpus:
    title: str
    utterances: tuple[Utterance, ...]
    synthetic: bool = False


@dataclass(frozen=True)
class Split:
    """Each role's utterances, sorted by speaker. A test speaker who is not enrolled is a stranger."""

    roles: Mapping[Role, tuple[Utterance, ...]]  # every role is present, though some may be empty
    description: str  # a few sentences that state the split in the report

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(utterance.speaker for utterance in self.roles["enroll"]))

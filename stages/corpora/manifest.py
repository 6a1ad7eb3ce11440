"""What every corpus reader yields, and what a protocol makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from sidlab.stages.audio.clip import Clip
from sidlab.stages.corpora.names import speaker_name

Sex = Literal["f", "m"]
TrainingRole = Literal["background", "enroll", "refine", "validate"]
Role = Literal["background", "enroll", "refine", "validate", "test"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Utterance:
    id: str  # unique in its corpus, and the same wherever the corpus is moved
    speaker: str
    audio: Clip
    sex: Sex | None = None
    session: str | None = None
    role: Role | None = None  # set only where the corpus itself prescribes one


Roles = Mapping[Role, tuple[Utterance, ...]]


@dataclass(frozen=True)
class Corpus:
    title: str
    utterances: tuple[Utterance, ...]
    synthetic: bool = False
    notes: tuple[str, ...] = ()  # sentences for the report, such as what the reader left out

    def __post_init__(self) -> None:
        """Names are respelt here so that no reader, ours or a user's, can make two speakers of one."""
        names = {
            given: speaker_name(given) for given in dict.fromkeys(one.speaker for one in self.utterances)
        }
        if any(given != name for given, name in names.items()):
            respelt = tuple(replace(one, speaker=names[one.speaker]) for one in self.utterances)
            object.__setattr__(self, "utterances", respelt)


@dataclass(frozen=True)
class Split:
    """Each role's utterances, sorted by speaker. A test speaker who is not enrolled is a stranger."""

    roles: Roles  # every role is present, though some may be empty
    description: str  # a few sentences that state the split in the report

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(utterance.speaker for utterance in self.roles["enroll"]))

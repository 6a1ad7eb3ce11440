"""A trained system and its speakers, who can be scored, added and removed without the earlier audio."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.enrolment import enroll_each, take_of
from sidlab.stages.errors import SidlabError
from sidlab.stages.scoring.calibration import FEWEST_SPEAKERS, Calibration
from sidlab.stages.scoring.panel import Listener, listen
from sidlab.stages.system import AnySystem, System, leaves
from sidlab.stages.types import Arrays, Float32

UNKNOWN = "unknown"
_PER_SPEAKER = "speaker_"


@dataclass(frozen=True)
class Member:
    """What one of the system's leaves has learnt."""

    ubm: Arrays
    speakers: Arrays  # a row for each: their enrolment, or their model if it was refined


@dataclass(frozen=True)
class Roster:
    name: str
    system: AnySystem
    rate: int
    seed: int
    seconds: Mapping[str, float]  # of each speaker's audio, in the order of the rows
    members: tuple[Member, ...]  # in the order of `leaves`
    fitted: tuple[Arrays, ...]  # in the order of `combinations`
    calibration: Calibration
    rehearsal: Arrays

    def __post_init__(self) -> None:
        for member in self.members:
            if {len(rows) for rows in member.speakers.values()} != {len(self.seconds)}:
                raise ValueError("the arrays do not have one row for each speaker")

    @property
    def threshold(self) -> float | None:
        """None with too few speakers to have calibrated on, or to normalise scores with."""
        if min(int(self.rehearsal["rivals"]) + 1, len(self.seconds)) < FEWEST_SPEAKERS:
            return None
        return self.calibration.threshold(self.rehearsal, len(self.seconds))

    @cached_property
    def panel(self) -> list[Listener]:
        def listener(leaf: System, member: Member) -> Listener:
            models = member.speakers if leaf.refinement else leaf.model.finish(member.ubm, member.speakers)
            return Listener(leaf, leaf.scorer(member.ubm, models))

        return list(map(listener, leaves(self.system), self.members))

    def scores(self, samples: Float32) -> Float32:
        heard, _ = listen(self.panel, samples, self.rate)
        return np.asarray(_combined(self.system, iter(heard[:, None]), iter(self.fitted))[0])

    def require_open_to(self, speaker: str) -> None:
        parts = leaves(self.system)
        if any(leaf.refinement for leaf in parts):
            reason = "its models were trained against each other, on everyone's speech"
        elif any(name.startswith(_PER_SPEAKER) for fitted in self.fitted for name in fitted):
            reason = "each speaker's scores were normalised on background speech"
        elif speaker in self.seconds and not all(leaf.model.additive for leaf in parts):
            reason = "it cannot add speech to a speaker's model"
        else:
            return
        raise SidlabError(f"{self.name} cannot enrol {speaker}: {reason}. Retrain it with sidlab train.")

    def with_speech(self, speaker: str, utterances: Sequence[Utterance], seconds: float) -> "Roster":
        self.require_open_to(speaker)
        totals = {**self.seconds, speaker: self.seconds.get(speaker, 0) + seconds}
        row = list(totals).index(speaker)

        def grown(leaf: System, member: Member) -> Member:
            takes = [
                take_of(one, leaf.front_end, leaf.augmentation, self.rate, self.seed) for one in utterances
            ]
            speakers = {}
            for name, new in enroll_each(leaf.model, member.ubm, takes, [speaker], self.seed).items():
                rows = member.speakers[name]
                speakers[name] = np.concatenate(
                    [rows[:row], new + rows[row : row + 1].sum(axis=0), rows[row + 1 :]]
                )
            return Member(member.ubm, speakers)

        return replace(self, seconds=totals, members=tuple(map(grown, leaves(self.system), self.members)))

    def without(self, speaker: str) -> "Roster":
        if len(self.seconds) <= 2:
            raise SidlabError("A model needs at least 2 speakers. Enrol another first, or delete the file.")
        row = list(self.seconds).index(speaker)

        def dropped(arrays: Arrays, prefix: str = "") -> Arrays:
            return {
                name: np.delete(values, row, axis=0) if name.startswith(prefix) else values
                for name, values in arrays.items()
            }

        return replace(
            self,
            seconds={name: seconds for name, seconds in self.seconds.items() if name != speaker},
            members=tuple(Member(member.ubm, dropped(member.speakers)) for member in self.members),
            fitted=tuple(dropped(fitted, _PER_SPEAKER) for fitted in self.fitted),
        )


def speaker_name(given: str) -> str:
    """In one Unicode form, since a Mac spells a folder's name otherwise than a keyboard does."""
    name = unicodedata.normalize("NFC", given).strip()
    if name.casefold() in ("", UNKNOWN) or any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name):
        raise SidlabError(
            f"No speaker can be called {given!r}. Choose a printable name other than {UNKNOWN}, "
            "which is the answer for a stranger."
        )
    return name


def _combined(system: AnySystem, heard: Iterator[Float32], fitted: Iterator[Arrays]) -> Float32:
    if isinstance(system, System):
        return next(heard)
    return system(next(fitted), [_combined(member, heard, fitted) for member in system.members])

"""A trained system and its speakers, who can be scored, added and removed without the earlier audio."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sidlab.stages.corpora.segmentation import Cut
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.enrolment import enroll_each, features_of
from sidlab.stages.scoring.calibration import FEWEST_SPEAKERS, Calibration
from sidlab.stages.scoring.trained import TrainedSystem, score_test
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
class Gallery:
    name: str
    system: AnySystem
    rate: int
    seed: int
    heard: Mapping[str, Mapping[str, float]]  # for each speaker, in row order: the seconds of each sound
    members: tuple[Member, ...]  # in the order of `leaves`
    fitted: tuple[Arrays, ...]  # in the order of `combinations`
    calibration: Calibration
    calibration_trials: Arrays

    def __post_init__(self) -> None:
        for member in self.members:
            if {len(rows) for rows in member.speakers.values()} != {len(self.heard)}:
                raise ValueError("the arrays do not have one row for each speaker")

    @property
    def threshold(self) -> float | None:
        """None with too few speakers to have calibrated on, or to normalise scores with."""
        if min(int(self.calibration_trials["rivals"]) + 1, len(self.heard)) < FEWEST_SPEAKERS:
            return None
        return self.calibration.threshold(self.calibration_trials, len(self.heard))

    @cached_property
    def panel(self) -> list[TrainedSystem]:
        def scorer(leaf: System, member: Member) -> TrainedSystem:
            models = member.speakers if leaf.refinement else leaf.model.finish(member.ubm, member.speakers)
            return TrainedSystem(leaf, leaf.scorer(member.ubm, models))

        return list(map(scorer, leaves(self.system), self.members))

    def scores(self, samples: Float32) -> Float32:
        heard, _ = score_test(self.panel, samples, self.rate)
        return np.asarray(_combined(self.system, iter(heard[:, None]), iter(self.fitted))[0])

    def require_open_to(self, speaker: str) -> None:
        parts = leaves(self.system)
        if any(leaf.refinement for leaf in parts):
            reason = "its models were trained against each other, on everyone's speech"
        elif any(name.startswith(_PER_SPEAKER) for fitted in self.fitted for name in fitted):
            reason = "each speaker's scores were normalised on background speech"
        elif speaker in self.heard and not all(leaf.model.additive for leaf in parts):
            reason = "it cannot add speech to a speaker's model"
        else:
            return
        raise SidlabError(f"{self.name} cannot enrol {speaker}: {reason}. Retrain it with sidlab train.")

    def with_speech(self, speaker: str, cuts: Sequence[Cut]) -> "Gallery":
        """A recording that the speaker already has is not counted twice."""
        for other, sounds in self.heard.items():
            if other != speaker and (taken := [each for each in cuts if each.sound in sounds]):
                raise SidlabError(f"{taken[0].whole.audio} is already enrolled, as {other}. Use that name.")
            if other.casefold() == speaker.casefold() and speaker not in self.heard:
                raise SidlabError(f"The model has a speaker {other}. Use that spelling, or a distinct name.")
        own = self.heard.get(speaker, {})
        new = {each.sound: each for each in cuts if each.pieces and each.sound not in own}
        if not new:
            return self
        heard = {**self.heard, speaker: {**own, **{sound: each.seconds for sound, each in new.items()}}}
        row, utterances = list(heard).index(speaker), [one for each in new.values() for one in each.pieces]

        def grown(leaf: System, member: Member) -> Member:
            features = [
                features_of(one, leaf.front_end, leaf.augmentation, self.rate, self.seed)
                for one in utterances
            ]
            speakers = {}
            for name, new in enroll_each(leaf.model, member.ubm, features, [speaker], self.seed).items():
                rows = member.speakers[name]
                speakers[name] = np.concatenate(
                    [rows[:row], new + rows[row : row + 1].sum(axis=0), rows[row + 1 :]]
                )
            return Member(member.ubm, speakers)

        return replace(self, heard=heard, members=tuple(map(grown, leaves(self.system), self.members)))

    def without(self, speaker: str) -> "Gallery":
        if len(self.heard) <= 2:
            raise SidlabError("A model needs at least 2 speakers. Enrol another first, or delete the file.")
        row = list(self.heard).index(speaker)

        def dropped(arrays: Arrays, prefix: str = "") -> Arrays:
            return {
                name: np.delete(values, row, axis=0) if name.startswith(prefix) else values
                for name, values in arrays.items()
            }

        return replace(
            self,
            heard={name: sounds for name, sounds in self.heard.items() if name != speaker},
            members=tuple(Member(member.ubm, dropped(member.speakers)) for member in self.members),
            fitted=tuple(dropped(fitted, _PER_SPEAKER) for fitted in self.fitted),
        )


def speaker_name(given: str) -> str:
    """In one Unicode form, since a Mac spells a folder's name otherwise than a keyboard does."""
    name = unicodedata.normalize("NFC", str(given)).strip()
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

"""A trained system and its speakers, who can be scored, added and removed without the earlier audio."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sidlab.stages.corpora.names import speaker_name
from sidlab.stages.corpora.segmentation import Cut
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery import cohort
from sidlab.stages.gallery.cohort import Cohort
from sidlab.stages.gallery.members import Member, ModelMember, NewSpeech, VectorMember
from sidlab.stages.gallery.selection import SpeechSelection
from sidlab.stages.scoring.calibration import BestStrangerScore, Calibration, ImpostorTrials, Normalisation
from sidlab.stages.scoring.combination import combine
from sidlab.stages.system import AnySystem
from sidlab.stages.types import Arrays, Booleans, Float32

UNKNOWN = "unknown"
_PER_SPEAKER = "speaker_"
_LEAST_NAMED = 0.1  # of the held-out speech; a threshold that would name less is of no use

Recordings = Mapping[str, Mapping[str, float]]  # by speaker, then by fingerprint: the seconds enrolled


@dataclass(frozen=True)
class Gallery:
    name: str
    system: AnySystem
    rate: int  # that audio is read at
    selection: SpeechSelection
    recordings: Recordings  # the speakers are in the order of the scores
    members: tuple[Member, ...]  # in the order of `leaves`
    fitted: tuple[Arrays, ...]  # in the order of `combinations`
    calibration: Calibration
    cohort: Cohort = ()
    impostors: ImpostorTrials | None = None  # from training, where the cohort cannot be scored again
    normalisation: Normalisation | None = None
    strangers: BestStrangerScore | None = None
    held_out: Arrays = field(default_factory=dict)  # how it did in training

    def __post_init__(self) -> None:
        if {member.speakers for member in self.members} != {len(self.recordings)}:
            raise ValueError("the arrays do not have one row for each speaker")

    def threshold(self, false_accepts: float | None = None) -> float | None:
        """None where strangers cannot be rejected."""
        if not self.strangers or len(self.recordings) < self.strangers.fewest_speakers:
            return None
        own = (
            self.held_out["best"][self.held_out["correct"]]
            if self.normalisation and self.held_out
            else np.zeros(0)
        )
        lowest = self.strangers.threshold(Calibration().false_accepts, self.strangers.fewest_speakers)
        if np.count_nonzero(own >= lowest) < _LEAST_NAMED * len(own):
            return None
        return self.strangers.threshold(false_accepts or self.calibration.false_accepts, len(self.recordings))

    def scores(self, samples: Float32) -> Float32:
        """Normalised, for a window of selected speech."""
        samples = self.selection.at_level(samples)
        scores = self.raw_scores([[member.input(samples, self.rate)] for member in self.members])
        if self.normalisation:
            bandwidth, seconds = cohort.bandwidth(samples, self.rate), len(samples) / self.rate
            scores = self.normalisation(scores, np.array([bandwidth]), np.array([seconds])).astype(np.float32)
        return np.asarray(scores[0])

    def raw_scores(self, inputs: Sequence[Sequence[Arrays]]) -> Float32:
        """Tests × speakers, from each member's inputs."""
        scores = [member.scores(own) for member, own in zip(self.members, inputs, strict=True)]
        return combine(self.system, scores, self.fitted)

    def why_closed_to(self, speaker: str) -> str | None:
        """Why this speaker's speech cannot be added, if it cannot."""
        systems = [member.system for member in self.members if isinstance(member, ModelMember)]
        if any(system.refinement for system in systems):
            return "its models were trained against each other, on everyone's speech"
        if any(name.startswith(_PER_SPEAKER) for fitted in self.fitted for name in fitted):
            return "each speaker's scores were normalised on background speech"
        if speaker in self.recordings and not all(system.model.additive for system in systems):
            return "it cannot add speech to a speaker's model"
        return None

    def unenrolled(self, speaker: str, cuts: Sequence[Cut]) -> list[Cut]:
        """The recordings with speech in them that the speaker does not have yet."""
        for other, sounds in self.recordings.items():
            if other != speaker and (taken := [each for each in cuts if each.sound in sounds]):
                raise SidlabError(f"{taken[0].whole.audio} is already enrolled, as {other}. Use that name.")
        own = self.recordings.get(speaker, {})
        return list({each.sound: each for each in cuts if each.pieces and each.sound not in own}.values())

    def with_speech(self, new: NewSpeech, recordings: Recordings) -> "Gallery":
        """`recordings` is all that it then holds."""
        members = tuple(member.with_speech(new) for member in self.members)
        grown = cohort.with_speech(self.cohort, new, self.members) if self.normalisation else ()
        impostors = self.impostors and self.impostors.widened(len(recordings))
        return replace(self, recordings=recordings, members=members, cohort=grown, impostors=impostors)

    def only(self, kept: Booleans) -> "Gallery":
        recordings = {
            name: own for (name, own), keep in zip(self.recordings.items(), kept, strict=True) if keep
        }
        return replace(
            self,
            recordings=recordings,
            members=tuple(member.only(kept) for member in self.members),
            fitted=tuple(
                {name: rows[kept] if name.startswith(_PER_SPEAKER) else rows for name, rows in each.items()}
                for each in self.fitted
            ),
            cohort=[one for one in self.cohort if one.speaker in recordings],
            impostors=self.impostors and replace(self.impostors, scores=self.impostors.scores[..., kept]),
        )

    def without(self, speaker: str) -> "Gallery":
        if len(self.recordings) <= 2:
            raise SidlabError("A model needs at least 2 speakers. Enrol another first, or delete the file.")
        return self.only(np.array([name != speaker for name in self.recordings]))

    def without_recording(self, speaker: str, sound: str) -> "Gallery":
        members = [member for member in self.members if isinstance(member, VectorMember)]
        if len(members) < len(self.members):
            raise SidlabError(
                f"{self.name} keeps one model for all of a speaker's recordings. "
                f"Remove {speaker}, and enrol the other recordings again."
            )
        own = {other: seconds for other, seconds in self.recordings[speaker].items() if other != sound}
        if not own:
            raise SidlabError(f"That would leave {speaker} no recording. Remove the speaker instead.")
        return replace(
            self,
            recordings={**self.recordings, speaker: own},
            members=tuple(member.with_vectors(member.recordings != sound) for member in members),
            cohort=[one for one in self.cohort if one.recording != sound],
        )


def gallery_name(given: str) -> str:
    if (name := speaker_name(given)).casefold() == UNKNOWN:
        raise SidlabError(
            f"No speaker can be called {given!r}, which is the answer for a stranger. Choose another name."
        )
    return name

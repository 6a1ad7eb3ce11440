"""A model file, opened for use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from filelock import FileLock

from sidlab.pipeline.config.spelling import suggestion
from sidlab.pipeline.identify import model_file
from sidlab.pipeline.identify.sounds import Sound, Sounds, clip_of, split_of, utterances_of
from sidlab.stages.corpora.checks import MOST_SPEAKERS, check, read_checked
from sidlab.stages.corpora.segmentation import cut, recording_name
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.calibrating import calibrated
from sidlab.stages.gallery.gallery import UNKNOWN, Gallery, gallery_name
from sidlab.stages.gallery.identification import Answer, identify
from sidlab.stages.gallery.members import NewSpeech
from sidlab.stages.gallery.selection import selected_pieces
from sidlab.stages.gallery.timeline import Turn, timeline
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.system import highest_hz
from sidlab.stages.types import Float32

if TYPE_CHECKING:
    from sidlab.pipeline.identify.requests import Source

FilePath = str | PathLike[str]

_NARROW_BAND = 8000  # a wide-band system takes such audio too
_COMPARED_PIECES = 3  # of new speech, with the speakers already enrolled


@dataclass(frozen=True)
class Estimate:
    """How the system did in training, on speech that was held out."""

    trials: int
    accuracy: float  # percent named rightly, in a closed set
    identified: float | None  # percent named rightly and above the threshold
    held_out: str  # whole "sessions"; utterances through generated "channels"; or plain "utterances"


class Identifier:
    """Every change is written to the file at once. `trust` lets the file name code from outside sidlab."""

    def __init__(self, path: FilePath, *, trust: bool = False) -> None:
        self.path, self._trust = Path(path).expanduser(), trust
        self._opened = _stamp(self.path)
        self._gallery = model_file.load(self.path, trust)

    @classmethod
    def train(
        cls,
        path: FilePath,
        source: "Source",
        overrides: Sequence[str] = (),
        *,
        rate: int | None = None,
        overwrite: bool = False,
    ) -> Self:
        """Train on a folder of speakers, a CSV, or a mapping from names to paths or arrays at `rate`."""
        from sidlab.pipeline.identify.requests import train

        return cls._create(path, lambda: train(source, overrides, rate), overwrite)

    @classmethod
    def from_experiment(cls, path: FilePath, overrides: Sequence[str], *, overwrite: bool = False) -> Self:
        """Save the one system that the overrides choose, as the experiment trained it."""
        from sidlab.pipeline.identify.requests import from_experiment

        return cls._create(path, lambda: from_experiment(overrides), overwrite)

    @property
    def system(self) -> str:
        return self._gallery.name

    @property
    def speakers(self) -> dict[str, float]:
        """Each speaker's seconds of enrolled audio."""
        return {name: sum(sounds.values()) for name, sounds in self._gallery.recordings.items()}

    @property
    def threshold(self) -> float | None:
        """None where the model cannot reject strangers."""
        return self._gallery.threshold()

    @property
    def false_accepts(self) -> float:
        return self._gallery.calibration.false_accepts

    @property
    def estimate(self) -> Estimate:
        best, correct, kind = (self._gallery.held_out[name] for name in ("best", "correct", "kind"))
        named = None if self.threshold is None else 100 * float(np.mean(correct & (best >= self.threshold)))
        return Estimate(len(best), 100 * float(correct.mean()), named, str(kind))

    def identify(
        self,
        sound: Sound,
        rate: int | None = None,
        *,
        closed_set: bool = False,
        false_accepts: float | None = None,
    ) -> Answer:
        return identify(self._gallery, self._read(sound, rate), self._threshold(false_accepts), closed_set)

    def timeline(
        self,
        sound: Sound,
        rate: int | None = None,
        *,
        closed_set: bool = False,
        false_accepts: float | None = None,
    ) -> list[Turn]:
        """Who speaks when."""
        threshold = None if closed_set else self._threshold(false_accepts)
        return timeline(self._gallery, self._read(sound, rate), threshold)

    def enroll(self, name: str, sounds: Sounds, rate: int | None = None) -> str | None:
        """Add a speaker, or more speech for one. Returns another speaker whom the speech sounds like."""
        speaker, alike = gallery_name(name), set[str]()

        def with_speech(gallery: Gallery) -> Gallery:
            if len({*gallery.recordings, speaker}) > MOST_SPEAKERS:
                raise SidlabError(f"A model holds at most {MOST_SPEAKERS:,} speakers. Remove one first.")
            if reason := gallery.why_closed_to(speaker):
                raise SidlabError(
                    f"{gallery.name} cannot enrol {speaker}: {reason}. Retrain it with sidlab train."
                )
            spoken = utterances_of(speaker, sounds, rate)
            check(split_of(spoken), gallery.rate, self._highest_hz, allow_no_sound=True)
            if not (cuts := gallery.unenrolled(speaker, cut(spoken, gallery.rate, to_hold_out=False))):
                return gallery
            if (threshold := gallery.threshold()) is not None:
                pieces = [one for each in cuts for one in each.pieces][:_COMPARED_PIECES]
                samples = np.concatenate([one.audio.read(gallery.rate) for one in pieces])
                alike.add(identify(gallery, samples, threshold).speaker)
            own = {**gallery.recordings.get(speaker, {}), **{each.sound: each.seconds for each in cuts}}
            recordings = {**gallery.recordings, speaker: own}
            utterances = [one for each in cuts for one in selected_pieces(each, gallery.selection)]
            fingerprints = [each.sound for each in cuts for _ in each.pieces]
            return gallery.with_speech(
                NewSpeech(utterances, fingerprints, list(recordings), gallery.rate), recordings
            )

        self._change(with_speech)
        return next(iter(alike - {speaker, UNKNOWN}), None)

    def remove(self, name: str, sounds: Sounds | None = None, rate: int | None = None) -> None:
        """Remove a speaker, or only these recordings of theirs."""
        speaker = gallery_name(name)

        def without(gallery: Gallery) -> Gallery:
            if speaker not in gallery.recordings:
                raise SidlabError(
                    f"{self.path} has no speaker {speaker}. {suggestion(speaker, gallery.recordings)}"
                )
            if sounds is None:
                return gallery.without(speaker)
            for one in utterances_of(speaker, sounds, rate):
                sound = recording_name(one.audio.read(gallery.rate))
                if sound not in gallery.recordings[speaker]:
                    raise SidlabError(
                        f"{one.audio} is not among the recordings of {speaker}. Name one that is."
                    )
                gallery = gallery.without_recording(speaker, sound)
            return gallery

        self._change(without)

    def _threshold(self, false_accepts: float | None) -> float | None:
        if false_accepts is not None and not 0 < false_accepts < 1:
            raise SidlabError(
                f"false_accepts is {false_accepts}. Give a share between 0 and 1, such as 0.01."
            )
        return self._gallery.threshold(false_accepts)

    def _read(self, sound: Sound, rate: int | None) -> Float32:
        return read_checked(clip_of(sound, rate), self._gallery.rate, self._highest_hz, allow_silence=True)

    @property
    def _highest_hz(self) -> float:
        members = self._gallery.members
        return max(
            highest_hz(each.system, _NARROW_BAND if each.system.rate else each.rate) for each in members
        )

    def _change(self, change: Callable[[Gallery], Gallery]) -> None:
        """Under the lock, and on the file as it is by then, so that another process's change is kept."""
        path = self.path.resolve()
        with _lock(path), single_threaded_blas():
            before = self._gallery if _stamp(path) == self._opened else model_file.load(path, self._trust)
            if (gallery := change(before)) is not before:
                model_file.save(path, gallery := calibrated(gallery))
            self._gallery, self._opened = gallery, _stamp(path)

    @classmethod
    def _create(cls, path: FilePath, make: Callable[[], Gallery], overwrite: bool) -> Self:
        target = Path(path).expanduser().resolve()

        def require_free() -> None:
            if target.is_dir():
                raise SidlabError(f"{path} is a folder. The model's file comes first, and then the speech.")
            if target.exists() and not model_file.is_model(target):
                raise SidlabError(f"{path} exists and is no sidlab model, so it is kept. Name another file.")
            if target.exists() and not overwrite:
                raise SidlabError(f"{path} exists. Name another file, or add --overwrite (overwrite=True).")

        require_free()
        with _lock(target):
            pass  # an unwritable place is found before the training, not after it
        gallery = make()
        with _lock(target):
            require_free()
            model_file.save(target, gallery)
        return cls(path, trust=True)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_name(f".{path.name}.lock"))


def _stamp(path: Path) -> tuple[int, ...] | None:
    status = path.stat() if path.is_file() else None
    return status and (status.st_ino, status.st_ctime_ns, status.st_size)

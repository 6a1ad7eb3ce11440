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
from sidlab.stages.corpora.segmentation import cut
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.vad import spoken_part
from sidlab.stages.gallery.gallery import UNKNOWN, Gallery, speaker_name
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.system import highest_hz

if TYPE_CHECKING:
    from sidlab.pipeline.identify.training import Source

FilePath = str | PathLike[str]


@dataclass(frozen=True)
class Answer:
    speaker: str  # or "unknown"
    score: float  # the best speaker's
    ranking: tuple[tuple[str, float], ...]  # every speaker and their score, the best first


@dataclass(frozen=True)
class Estimate:
    """How the system did in training, on speech that was held out."""

    trials: int
    accuracy: float  # percent named rightly, in a closed set
    identified: float | None  # percent named rightly and above the threshold


class Identifier:
    """Every change is written to the file at once. `trust` lets the file name code from outside sidlab."""

    def __init__(self, path: FilePath, *, trust: bool = False) -> None:
        self.path, self._trust = Path(path).expanduser(), trust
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
        from sidlab.pipeline.identify.training import train

        return cls._create(path, lambda: train(source, overrides, rate), overwrite)

    @classmethod
    def from_experiment(cls, path: FilePath, overrides: Sequence[str], *, overwrite: bool = False) -> Self:
        """Save the one system that the overrides choose, as the experiment trained it."""
        from sidlab.pipeline.identify.training import from_experiment

        return cls._create(path, lambda: from_experiment(overrides), overwrite)

    @property
    def system(self) -> str:
        return self._gallery.name

    @property
    def speakers(self) -> dict[str, float]:
        """Each speaker's seconds of audio."""
        return {name: sum(sounds.values()) for name, sounds in self._gallery.heard.items()}

    @property
    def threshold(self) -> float | None:
        """None where there are too few speakers to calibrate on."""
        return self._gallery.threshold

    @property
    def false_accepts(self) -> float:
        return self._gallery.calibration.false_accepts

    @property
    def estimate(self) -> Estimate:
        best, correct = self._gallery.calibration_trials["best"], self._gallery.calibration_trials["correct"]
        identified = (
            None if self.threshold is None else 100 * float(np.mean(correct & (best >= self.threshold)))
        )
        return Estimate(len(best), 100 * float(correct.mean()), identified)

    def identify(self, sound: Sound, rate: int | None = None, *, closed_set: bool = False) -> Answer:
        gallery, threshold = self._gallery, self.threshold
        samples = read_checked(clip_of(sound, rate), gallery.rate, self._highest_hz, allow_silence=True)
        spoken = spoken_part(samples, gallery.rate)
        scores, names = gallery.scores(spoken if len(spoken) else samples), list(gallery.heard)
        ranking = tuple((names[row], float(scores[row])) for row in np.argsort(-scores, kind="stable"))
        best, score = ranking[0]
        known = closed_set or ((threshold is None or score >= threshold) and len(spoken) > 0)
        return Answer(best if known else UNKNOWN, score, ranking)

    def enroll(self, name: str, sounds: Sounds, rate: int | None = None) -> None:
        """Add a speaker, or more speech for one."""
        speaker = speaker_name(name)

        def with_speech(gallery: Gallery) -> Gallery:
            if len({*gallery.heard, speaker}) > MOST_SPEAKERS:
                raise SidlabError(f"A model holds at most {MOST_SPEAKERS:,} speakers. Remove one first.")
            gallery.require_open_to(speaker)
            spoken = utterances_of(speaker, sounds, rate)
            check(split_of(spoken), gallery.rate, self._highest_hz)
            return gallery.with_speech(speaker, cut(spoken, gallery.rate))

        self._change(with_speech)

    def remove(self, name: str) -> None:
        speaker = speaker_name(name)

        def without(gallery: Gallery) -> Gallery:
            if speaker not in gallery.heard:
                raise SidlabError(
                    f"{self.path} has no speaker {speaker}. {suggestion(speaker, gallery.heard)}"
                )
            return gallery.without(speaker)

        self._change(without)

    @property
    def _highest_hz(self) -> float:
        return highest_hz(self._gallery.system, self._gallery.rate)

    def _change(self, change: Callable[[Gallery], Gallery]) -> None:
        """Read again under the lock, so that what another process has just added is kept."""
        path = self.path.resolve()
        with _lock(path), single_threaded_blas():
            gallery = change(model_file.load(path, self._trust))
            model_file.save(path, gallery)
        self._gallery = gallery

    @classmethod
    def _create(cls, path: FilePath, make: Callable[[], Gallery], overwrite: bool) -> Self:
        target = Path(path).expanduser().resolve()

        def require_free() -> None:
            if target.is_dir():
                raise SidlabError(f"{path} is a folder. The model's file comes first, and then the speech.")
            if target.exists() and not overwrite:
                raise SidlabError(f"{path} exists. Name another file, or add --overwrite (overwrite=True).")

        with _lock(target):  # an unwritable place is found before the training, not after it
            require_free()
        gallery = make()
        with _lock(target):
            require_free()
            model_file.save(target, gallery)
        return cls(path, trust=True)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_name(f".{path.name}.lock"))

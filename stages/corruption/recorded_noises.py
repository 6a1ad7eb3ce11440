"""Test noises from files."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AUDIO_SUFFIXES, AudioFile, find_audio
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.catalogue import catalogue
from sidlab.stages.runtime.downloads import fetched
from sidlab.stages.runtime.locations import data_folder

AURORA_2_NOISES = ("airport", "babble", "car", "exhibition", "restaurant", "street", "subway", "train")
_AURORA_2_FORMAT = RawFormat(8000, "big", suffixes=(".raw", ".pcm", ".08"))


@dataclass(frozen=True)
class RecordedNoises:
    """Every audio file under a folder, named by its path there without the suffix."""

    path: str | None = None
    raw: RawFormat = field(default_factory=RawFormat)
    synthetic: ClassVar[bool] = False

    def __call__(self) -> dict[str, Clip]:
        remedy = "Set noise.path to a folder of noise recordings, or use noise=synthetic."
        folder = _folder(self.path, "noise", remedy)
        paths = find_audio(folder, AUDIO_SUFFIXES + self.raw.suffixes)
        if not paths:
            raise SidlabError(f"Found no audio in {folder}. {remedy}")
        files = {path.relative_to(folder): AudioFile(path, raw=self.raw.of(path)) for path in paths}
        # A name that could mean two things keeps its suffix. In the tables, "clean" means no noise.
        meanings = Counter([Path("clean"), *files, *(name.with_suffix("") for name in files)])
        names = {
            name: name.with_suffix("") if meanings[name.with_suffix("")] == 1 else name for name in files
        }
        return dict(sorted((names[name].as_posix(), file) for name, file in files.items()))


@dataclass(frozen=True)
class AmbientNoises:
    """Eight recordings that anyone can download."""

    synthetic: ClassVar[bool] = False

    def __call__(self) -> dict[str, Clip]:
        return {path.stem: AudioFile(path) for path in downloaded_files("ambient")}


@dataclass(frozen=True)
class Aurora2Noises:
    """The multi-band paper's eight noises, at any depth under a folder."""

    path: str | None = None
    raw: RawFormat = _AURORA_2_FORMAT
    synthetic: ClassVar[bool] = False

    def __call__(self) -> dict[str, Clip]:
        remedy = "Set noise.path to the folder of Aurora 2's noises, which holds files such as airport.raw."
        folder = _folder(self.path, "aurora2", remedy)
        found: dict[str, list[Path]] = {name: [] for name in AURORA_2_NOISES}
        for path in find_audio(folder, AUDIO_SUFFIXES + self.raw.suffixes):
            found.get(path.stem.lower(), []).append(path)
        if missing := [name for name, paths in found.items() if not paths]:
            raise SidlabError(f"{folder} lacks the noises {', '.join(missing)}. {remedy}")
        if rivals := next((paths for paths in found.values() if len(paths) > 1), None):
            raise SidlabError(
                f"{rivals[0]} and {rivals[1]} are one noise. Set noise.path to a folder with one of each."
            )
        return {name: AudioFile(path, raw=self.raw.of(path)) for name, (path,) in found.items()}


def downloaded_files(name: str) -> list[Path]:
    """Only the catalogue's, so that a file put beside them changes no result."""
    folder = fetched(name)
    return [folder / file for file in sorted(Path(download.path).name for download in catalogue()[name])]


def _folder(path: str | None, default: str, remedy: str) -> Path:
    folder = data_folder() / default if path is None else Path(path).expanduser()
    if not folder.is_dir():
        raise SidlabError(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}. {remedy}")
    return folder

"""The ways in which users hand over speech: paths and arrays."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.audio.memory import Recording
from sidlab.stages.corpora.manifest import ROLES, Role, Split, Utterance
from sidlab.stages.errors import SidlabError

Sound = str | PathLike[str] | NDArray[Any]
Sounds = Sound | Iterable[Sound]


def clip_of(sound: Sound, rate: int | None) -> Clip:
    if isinstance(sound, str | PathLike):
        if (path := Path(sound).expanduser()).is_dir():
            if not find_audio(path):
                raise SidlabError(f"Found no audio in {path}. Name a folder of recordings, or the files.")
            raise SidlabError(f"{path} is a folder. Name one file in it at a time.")
        return AudioFile(path)
    if not isinstance(sound, np.ndarray):
        raise SidlabError(f"A sound is a path or a NumPy array, not a {type(sound).__name__}.")
    if rate is None or not np.issubdtype(type(rate), np.number):
        raise SidlabError("An array of samples needs its sample rate as a number, such as rate=16000.")
    return Recording(sound, rate)


def files_in(sound: Sound) -> Sequence[Sound]:
    """A folder stands for the audio at any depth in it."""
    if not isinstance(sound, str | PathLike) or not (folder := Path(sound).expanduser()).is_dir():
        return [sound]
    return find_audio(folder) or [sound]  # `clip_of` refuses the folder, as it does a bad file


def utterances_of(speaker: str, sounds: Sounds, rate: int | None) -> list[Utterance]:
    listed = [sounds] if isinstance(sounds, str | PathLike | np.ndarray) else list(sounds)
    if not listed:
        raise SidlabError(f"There is no speech for {speaker}. Give at least one file or array.")
    clips = dict.fromkeys(clip_of(each, rate) for sound in listed for each in files_in(sound))
    return [Utterance(f"{speaker}/{number:06}", speaker, clip) for number, clip in enumerate(clips)]


def split_of(utterances: Sequence[Utterance]) -> Split:
    """Speech enrols unless it has another role, and speech marked as a test is left out."""
    roles: dict[Role, list[Utterance]] = {role: [] for role in ROLES}
    for one in sorted(utterances, key=lambda one: (one.speaker, one.id)):
        roles[one.role or "enroll"].append(one)
    return Split({role: () if role == "test" else tuple(own) for role, own in roles.items()}, "")

"""A folder for each speaker, with that speaker's audio at any depth inside it."""

import os
from dataclasses import dataclass, field

from sidlab.stages.audio.files import AUDIO_SUFFIXES, AudioFile, find_audio
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Role, Utterance
from sidlab.stages.corpora.readers.sources import corpus_of, locate
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of

_EXPECTED = "a folder that holds a folder of audio for each speaker"
_ROLES: dict[str, Role] = {
    **dict.fromkeys(["train", "training", "enrol", "enroll", "enrolment", "enrollment"], "enroll"),
    **dict.fromkeys(["dev", "val", "valid", "validate", "validation"], "validate"),
    **dict.fromkeys(["test", "testing", "eval"], "test"),
    "background": "background",
}


@dataclass(frozen=True)
class Folder:
    path: str | None = None
    sessions: bool = True  # whether each folder directly inside a speaker's is a session
    raw: RawFormat = field(default_factory=RawFormat)

    def __call__(self) -> Corpus:
        root = locate(self.path, _EXPECTED)
        files, loose = {}, []
        for path in find_audio(root, AUDIO_SUFFIXES + self.raw.suffixes):
            # A zip from Windows may leave names that are not UTF-8, which no table could hold.
            parts = (
                os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace").split("/")
            )
            if len(parts) == 1:
                loose.append(path.name)
                continue
            files[tuple(parts)] = AudioFile(path, raw=self.raw.of(path))
        if loose:
            raise SidlabError(
                f"{root} holds audio outside any speaker's folder: {some_of(loose)}. "
                f"Move it, or set corpus.path to {_EXPECTED}."
            )
        level, utterances = _level_of_roles(list(files)), []
        for names, audio in files.items():
            role = None if level is None else _ROLES[names[level].lower()]
            speaker, *rest = (name for depth, name in enumerate(names) if depth != level)
            session = rest[0] if self.sessions and len(rest) > 1 else None
            utterances.append(Utterance("/".join(names), speaker, audio, session=session, role=role))
        return corpus_of(root.resolve().name, utterances, root, _EXPECTED)


def _level_of_roles(paths: list[tuple[str, ...]]) -> int | None:
    """0 for train/NAME/ beside test/NAME/, and 1 for NAME/train/ beside NAME/test/."""
    for level in 0, 1:
        if all(len(names) > 2 and names[level].lower() in _ROLES for names in paths) and any(
            _ROLES[names[level].lower()] == "test" for names in paths
        ):
            return level
    return None

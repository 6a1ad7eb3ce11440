"""A folder for each speaker, with that speaker's audio at any depth inside it."""

import os
from dataclasses import dataclass, field

from sidlab.stages.audio.files import AUDIO_SUFFIXES, AudioFile, find_audio
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.problems import some_of
from sidlab.stages.corpora.sources import corpus_of, locate
from sidlab.stages.errors import SidlabError

_EXPECTED = "a folder that holds a folder of audio for each speaker"


@dataclass(frozen=True)
class Folder:
    path: str | None = None
    sessions: bool = True  # whether each folder directly inside a speaker's is a session
    raw: RawFormat = field(default_factory=RawFormat)

    def __call__(self) -> Corpus:
        root = locate(self.path, _EXPECTED)
        utterances, loose = [], []
        for path in find_audio(root, AUDIO_SUFFIXES + self.raw.suffixes):
            # A zip from Windows may leave names that are not UTF-8, which no table could hold.
            parts = (
                os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace").split("/")
            )
            if len(parts) == 1:
                loose.append(path.name)
                continue
            session = parts[1] if self.sessions and len(parts) > 2 else None
            audio = AudioFile(path, raw=self.raw.of(path))
            utterances.append(Utterance("/".join(parts), parts[0], audio, session=session))
        if loose:
            raise SidlabError(
                f"{root} holds audio outside any speaker's folder: {some_of(loose)}. "
                f"Move it, or set corpus.path to {_EXPECTED}."
            )
        return corpus_of(root.resolve().name, utterances, root, _EXPECTED)

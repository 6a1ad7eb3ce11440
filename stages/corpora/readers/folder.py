"""A folder for each speaker, with that speaker's audio at any depth inside it."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from sidlab.stages.audio.files import AUDIO_SUFFIXES, AudioFile, find_audio
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.readers.layouts import Layout, Names, layout_of
from sidlab.stages.corpora.readers.sources import corpus_of, locate
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.runtime.progress import say

_EXPECTED = "a folder that holds a folder of audio for each speaker"


@dataclass(frozen=True)
class Folder:
    path: str | None = None
    sessions: bool = True  # whether each folder directly inside a speaker's is a session
    raw: RawFormat = field(default_factory=RawFormat)
    roles: bool = True  # whether folders such as train/ and test/ give roles

    def __call__(self) -> Corpus:
        root = locate(self.path, _EXPECTED)
        files = {_names(path, root): path for path in find_audio(root, AUDIO_SUFFIXES + self.raw.suffixes)}
        if loose := [names[0] for names in files if len(names) == 1]:
            raise SidlabError(
                f"{root} holds audio outside any speaker's folder: {some_of(loose)}. "
                f"Move it, or set corpus.path to {_EXPECTED}."
            )
        layout = layout_of(root, list(files)) if self.roles and files else Layout()
        utterances, speaker_folders = [], set()
        for names, path in files.items():
            depth, inside = layout.speaker_depth(names), layout.inside_speaker(names)
            session = inside[0] if self.sessions and len(inside) > 1 else None
            audio = AudioFile(path, raw=self.raw.of(path))
            utterances.append(
                Utterance("/".join(names), names[depth], audio, None, session, layout.role(names))
            )
            speaker_folders.add(path.parents[len(names) - depth - 2])
        corpus = corpus_of(root.resolve().name, utterances, root, _EXPECTED)

        notes = []
        if empty := ["/".join(_names(folder, root)) for folder in _without_audio(speaker_folders)]:
            notes.append(f"Left out, as no audio was found in them: the folders {some_of(empty)}.")
        if any(len(layout.inside_speaker(names)) > 2 for names in files):
            speakers = list(dict.fromkeys(one.speaker for one in corpus.utterances))
            notes.append(f"The tree is deep, and these folders were taken for speakers: {some_of(speakers)}.")
        for note in notes:
            say(note)
        return replace(corpus, notes=tuple(notes))


def _names(path: Path, root: Path) -> Names:
    """A zip from Windows may leave names that are not UTF-8, which no table could hold."""
    return tuple(os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace").split("/"))


def _without_audio(speaker_folders: set[Path]) -> list[Path]:
    """The folders that lie beside speakers' folders, and gave nothing."""
    beside = {entry for parent in {folder.parent for folder in speaker_folders} for entry in parent.iterdir()}
    return sorted(
        entry
        for entry in beside - speaker_folders
        if (entry.is_dir() or not entry.exists())  # or a link to a folder that is gone
        and not entry.name.startswith((".", "__MACOSX"))
    )

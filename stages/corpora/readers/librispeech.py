"""LibriSpeech: <subset>/<reader>/<chapter>/<reader>-<chapter>-<number>.flac. A chapter is a session."""

import re
from dataclasses import dataclass
from pathlib import Path

from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.corpora.manifest import Corpus, Sex, Utterance
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex, read_text
from sidlab.stages.runtime.downloads import fetched
from sidlab.stages.runtime.locations import data_folder

_EXPECTED = "the LibriSpeech folder, or one subset in it such as dev-clean"
_UTTERANCE = re.compile(r"(\d+)-(\d+)-\d+")


@dataclass(frozen=True)
class LibriSpeech:
    path: str | None = None

    def __call__(self) -> Corpus:
        if self.path is None and not any(each.is_dir() for each in data_folder().glob("LibriSpeech/[!.]*")):
            fetched("librispeech")
        root = locate(self.path, _EXPECTED, "LibriSpeech")
        sexes = _sexes(root)
        utterances: dict[str, Utterance] = {}
        for path in find_audio(root):
            if names := _UTTERANCE.fullmatch(path.stem):
                utterance = Utterance(path.stem, names[1], AudioFile(path), sexes.get(names[1]), names[2])
                utterances.setdefault(path.stem, utterance)  # a converted copy may lie beside the FLAC
        return corpus_of("LibriSpeech", list(utterances.values()), root, _EXPECTED)


def _sexes(root: Path) -> dict[str, Sex | None]:
    for folder in (root, root.absolute().parent, root.resolve().parent):
        if (table := folder / "SPEAKERS.TXT").exists():
            # The name comes last, and one contains the separator; only the first two columns are needed.
            rows = (line.split("|") for line in read_text(table).split("\n") if not line.startswith(";"))
            return {row[0].strip(): parse_sex(row[1].strip(), table) for row in rows if len(row) > 1}
    return {}

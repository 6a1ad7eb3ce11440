"""Which reader a path needs."""

from collections.abc import Callable
from pathlib import Path

from sidlab.stages.audio.files import AUDIO_SUFFIXES
from sidlab.stages.corpora.manifest import Corpus
from sidlab.stages.corpora.readers.aurora2 import Aurora2
from sidlab.stages.corpora.readers.folder import Folder
from sidlab.stages.corpora.readers.kaldi import Kaldi
from sidlab.stages.corpora.readers.librispeech import LibriSpeech
from sidlab.stages.corpora.readers.speechocean762 import Speechocean762
from sidlab.stages.corpora.readers.table import Csv
from sidlab.stages.corpora.readers.timit import Timit
from sidlab.stages.errors import SidlabError

Reader = Callable[..., Callable[[], Corpus]]

_NAMED: dict[str, Reader] = {
    "speechocean762": Speechocean762,
    "librispeech": LibriSpeech,
    "timit": Timit,
    "aurora2": Aurora2,
}
_READERS: dict[str, Reader] = _NAMED | {"kaldi": Kaldi, "folder": Folder, "csv": Csv}


def corpus_kind(path: Path) -> str:
    """The value of `corpus=` that reads this path."""
    if not path.exists() or (path.is_file() and path.suffix.lower() in AUDIO_SUFFIXES):
        fault = "is one recording" if path.exists() else "does not exist"
        raise SidlabError(
            f"{path} {fault}. Name a folder with a folder for each speaker, a Kaldi data folder or a CSV."
        )
    if path.name == "wav.scp" or (path / "wav.scp").exists():
        return "kaldi"
    if (path / "SPEAKERS.TXT").exists() and any(path.glob("*-*/*/*/*-*-*.flac")):
        return "librispeech"
    if (path / "train/wav.scp").exists() and (path / "WAVE").is_dir():
        return "speechocean762"
    return "folder" if path.is_dir() else "csv"


def read_corpus(source: str) -> Corpus:
    """A corpus by its name, from its usual place, or else by its path."""
    if source in _NAMED:
        return _NAMED[source]()()
    return _READERS[corpus_kind(Path(source).expanduser())](path=source)()

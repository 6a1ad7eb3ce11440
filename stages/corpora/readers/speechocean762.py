"""speechocean762 (Zhang et al., Interspeech 2021): English read by 250 speakers of Mandarin."""

from dataclasses import dataclass

from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus
from sidlab.stages.corpora.readers.kaldi import read_data_folder
from sidlab.stages.corpora.readers.sources import locate
from sidlab.stages.runtime.downloads import fetched

_NAME = "speechocean762"
_PARTS = ("train", "test")  # pooled, as their division serves another task


@dataclass(frozen=True)
class Speechocean762:
    url: str | None = None
    sha256: str | None = None
    path: str | None = None

    def __call__(self) -> Corpus:
        if self.path is None:
            fetched(_NAME, self.url, self.sha256)
        root = locate(self.path, f"the {_NAME} folder, which holds train/ and test/", _NAME)
        parts = (read_data_folder(root / part, root, RawFormat()) for part in _PARTS)
        return Corpus(_NAME, tuple(utterance for part in parts for utterance in part))

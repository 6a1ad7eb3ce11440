"""Aurora 2's clean digit strings: headerless files named <sex><speaker>_<digits>.08."""

import re
from dataclasses import dataclass

from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex

_EXPECTED = "the Aurora 2 folder, which holds files such as train/clean/FAC_1A.08"
_UTTERANCE = re.compile(r"([FM][A-Z]{2})_\w+")
# The other folders repeat the same speech in noise or through another filter.
_CLEAN_FOLDER = re.compile(r"(.*/clean|testa/clean[1-4])")


@dataclass(frozen=True)
class Aurora2:
    path: str | None = None
    raw: RawFormat = RawFormat(8000, "big", suffixes=(".08",))  # noqa: RUF009  (it is frozen)

    def __call__(self) -> Corpus:
        root = locate(self.path, _EXPECTED, "aurora2")
        utterances: dict[str, Utterance] = {}
        for path in find_audio(root.absolute(), (*self.raw.suffixes, ".wav")):
            names = _UTTERANCE.match(path.name.upper())
            if names and _CLEAN_FOLDER.fullmatch("/".join(path.parts[-3:-1]).lower()):
                # Training and test speakers are different people, whatever their initials.
                part = "train" if path.parent.name.lower() == "clean" else "test"
                key, speaker = f"{part}-{names[0]}", f"{part}-{names[1]}"
                audio = AudioFile(path, raw=self.raw.of(path))
                utterances.setdefault(key, Utterance(key, speaker, audio, parse_sex(names[0][0], path)))
        return corpus_of("Aurora 2", list(utterances.values()), root, _EXPECTED)

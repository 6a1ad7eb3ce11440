"""TIMIT: <part>/<dialect>/<speaker>/<sentence>.WAV, in either letter case, or NLTK's dr1-fvmh0/sa2.sph."""

import re
from dataclasses import dataclass
from pathlib import Path

from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.corpora.assignment import spread
from sidlab.stages.corpora.manifest import Corpus, Role, Utterance
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex
from sidlab.stages.types import Count, Natural

_EXPECTED = "the TIMIT folder, which holds files such as TRAIN/DR1/FCJF0/SA1.WAV"
_SPEAKER_AND_SENTENCE = re.compile(r"(?:DR\d-)?([FM][A-Z]{3}\d)/(S[AIX]\d+)\.")


@dataclass(frozen=True)
class Timit:
    """The multi-band paper's numbers of speakers. It does not name them, so they are evenly spaced."""

    path: str | None = None
    enrolled: Count = 100  # of each sex
    background: Natural = 50

    def __call__(self) -> Corpus:
        root = locate(self.path, _EXPECTED, "timit")
        sentences: dict[tuple[str, str], Path] = {}
        for path in find_audio(root):
            if names := _SPEAKER_AND_SENTENCE.match(f"{path.parent.name}/{path.name}".upper()):
                sentences.setdefault((names[1], names[2]), path)  # SA1.WAV sorts before its copy SA1.WAV.wav
        roles = self._roles(sorted({speaker for speaker, _ in sentences}))
        # In id order the two SA sentences, which everyone reads, come first: they enrol, and are not tested.
        utterances = [
            Utterance(f"{name}_{sentence}", name, AudioFile(path), parse_sex(name[0], path), role=roles[name])
            for (name, sentence), path in sentences.items()
            if name in roles
        ]
        return corpus_of("TIMIT", utterances, root, _EXPECTED)

    def _roles(self, speakers: list[str]) -> dict[str, Role | None]:
        """The speakers who take part. A partial copy keeps the proportion of background speakers."""
        roles: dict[str, Role | None] = {}
        wanted = self.enrolled + self.background
        for sex in "FM":
            chosen = spread([speaker for speaker in speakers if speaker[0] == sex], wanted)
            roles |= dict.fromkeys(chosen)
            roles |= dict.fromkeys(spread(chosen, len(chosen) * self.background // wanted), "background")
        return roles

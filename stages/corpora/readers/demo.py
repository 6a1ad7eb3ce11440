"""A synthetic corpus that needs no files."""

from dataclasses import dataclass

from sidlab.stages.corpora.manifest import Corpus, Sex, Utterance
from sidlab.stages.corpora.readers.voices import Sentence
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Count, Seed

_MOST_SENTENCES = 500_000


@dataclass(frozen=True)
class Demo:
    speakers: Count = 60
    utterances: Count = 20
    seed: Seed = 0
    path: str | None = None

    def __post_init__(self) -> None:
        if self.path is not None:
            raise SidlabError(
                f"corpus.path is {self.path}, but the demo corpus reads no files. "
                "Name the kind of corpus too, such as corpus=folder or corpus=csv."
            )
        if self.speakers * self.utterances > _MOST_SENTENCES:
            raise SidlabError(f"Keep corpus.speakers × corpus.utterances within {_MOST_SENTENCES:,}.")

    def __call__(self) -> Corpus:
        utterances = []
        for number in range(1, self.speakers + 1):
            sex: Sex = "f" if number % 2 else "m"
            speaker = f"{sex}{number:03}"
            for index in range(1, self.utterances + 1):
                audio = Sentence(self.seed, number, sex, index)
                utterances.append(Utterance(f"{speaker}-{index:03}", speaker, audio, sex, f"{index:03}"))
        return Corpus("Synthetic demo voices", tuple(utterances), synthetic=True)

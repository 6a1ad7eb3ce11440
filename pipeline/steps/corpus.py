"""The corpus stage: a split without leaks, checked before any training."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.audio.clip import Clip
from sidlab.stages.corpora.checks import check, clips_of, read_checked, require_within_limits
from sidlab.stages.corpora.leaks import Content, Leak, leaks
from sidlab.stages.corpora.manifest import Corpus, Role, Split
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.problems import counted, refuse, some_of
from sidlab.stages.types import Arrays

_RATE = 8000  # whatever the systems' rates, so that all of them get one split


@dataclass(frozen=True, eq=False)
class Leaks(Step):
    stage = "corpus"
    data_hashes: Mapping[Role, str]
    split: Split = field(compare=False)
    contents: dict[Clip, Content] = field(compare=False)  # what is decoded already, and is added to

    @classmethod
    def of(cls, split: Split, speech: Mapping[Role, Speech], contents: dict[Clip, Content]) -> "Leaks":
        return cls({role: each.data_hash for role, each in speech.items()}, split, contents)

    def __str__(self) -> str:
        return f"the search for leaks in {counted(len(self.split.roles['test']), 'test')}"

    def compute(self, load: Load) -> Arrays:
        require_within_limits(self.split)
        new = [clip for clip in clips_of(self.split) if clip not in self.contents]
        read = dict(zip(new, thread_map(_content, new, "fingerprinting audio"), strict=True))
        self.contents.update({clip: content for clip, content in read.items() if content})
        rows = np.array(leaks(self.split, self.contents, _RATE), str).reshape(-1, len(Leak._fields))
        return {"leaks": rows, "complete": np.array(all(read.values()))}

    def found(self, load: Load) -> list[Leak]:
        rows = load(self)["leaks"].tolist()
        return [Leak(int(test), relation, role, int(training)) for test, relation, role, training in rows]


def _content(clip: Clip) -> Content | None:
    try:
        return Content.of(read_checked(clip, _RATE, highest_hz=0), _RATE)
    except SidlabError:
        return None  # the check names it


def split_without_leaks(
    protocol: Callable[[Corpus], Split],
    corpus: Corpus,
    speech_of: Callable[[Split], Mapping[Role, Speech]],
    load: Load,
) -> Split:
    """Leave out each test that training also has, and split again, until there is none.

    Where that cannot be done, as when the corpus prescribes the test, the check refuses the split by name.
    So that a choice of background moves no trial, another corpus that holds a test is refused.
    """
    split = first = protocol(corpus)
    free = {one.id for one in corpus.utterances if one.role is None}
    if corpus.synthetic or not free:
        return first
    own = {one.id for one in corpus.utterances}
    left_out: set[str] = set()
    contents: dict[Clip, Content] = {}
    while found := Leaks.of(split, speech_of(split), contents).found(load):
        foreign = [leak for leak in found if split.roles[leak.role][leak.training].id not in own]
        refuse("protocol.background", [leak.message(split) for leak in foreign])
        tested = {split.roles["test"][leak.test].id for leak in found}
        if not tested <= free - left_out:
            return first
        left_out |= tested
        rest = tuple(one for one in corpus.utterances if one.id not in left_out)
        try:
            split = protocol(replace(corpus, utterances=rest))
        except SidlabError:
            return first
    if not left_out:
        return first
    note = (
        f"Left out, as copies or twins of training speech: {counted(len(left_out), 'utterance')} "
        f"({some_of(sorted(left_out))})."
    )
    return replace(split, description=f"{split.description} {note}")


@dataclass(frozen=True, eq=False)
class CheckedCorpus(Step):
    """No other key depends on this one, so new test speech retrains nothing."""

    stage = "corpus"
    speech: Mapping[Role, Speech]
    rate: int
    highest_hz: float
    split: Split = field(compare=False)

    def __str__(self) -> str:
        return (
            f"the check of {len({one.id for role in self.split.roles.values() for one in role}):,} utterances"
        )

    @cached_property
    def needs(self) -> list[Step]:
        return [self._leaks]

    @cached_property
    def _leaks(self) -> Leaks:
        return Leaks.of(self.split, self.speech, {})

    def compute(self, load: Load) -> Arrays:
        known_leaks = self._leaks.found(load) if load(self._leaks)["complete"] else None
        seconds = check(self.split, self.rate, self.highest_hz, known_leaks)
        rows = [(role, one.id, one.speaker) for role, own in self.split.roles.items() for one in own]
        roles, utterances, speakers = map(np.array, zip(*rows, strict=True))
        lengths = np.array([seconds[utterance] for _, utterance, _ in rows])
        return {"roles": roles, "utterances": utterances, "speakers": speakers, "seconds": lengths}

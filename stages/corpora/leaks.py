"""Finding test audio that training also has: the same samples, an overlapping segment, or a twin."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.corpora.fingerprints import Fingerprint, fingerprint
from sidlab.stages.corpora.manifest import Role, Split
from sidlab.stages.corpora.twins import Twins
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32

_TOUCHING_SECONDS = 0.002  # neighbouring segments may cross by a rounding error


@dataclass(frozen=True)
class Content:
    seconds: float
    checksum: bytes
    fingerprint: Fingerprint

    @classmethod
    def of(cls, samples: Float32, rate: int) -> "Content":
        return cls(len(samples) / rate, checksum(samples), fingerprint(samples, rate))


class Leak(NamedTuple):
    """It names no path, so that it can be stored."""

    test: int  # a place among the split's tests
    relation: str
    role: Role
    training: int  # a place among that role's utterances

    def message(self, split: Split) -> str:
        tested, trained = split.roles["test"][self.test], split.roles[self.role][self.training]
        return (
            f"{tested.audio}: is tested, but {self.relation} {trained.audio} ({self.role}). "
            "Keep it in one role only."
        )


@dataclass(frozen=True)
class _Span:
    """Where in a whole recording an utterance lies."""

    clip: Clip
    role: Role
    number: int
    whole: Clip
    channel: int | None
    start: float
    end: float


def checksum(samples: Float32) -> bytes:
    return hashlib.sha256((samples + 0).data).digest()  # adding 0 makes the two signs of zero one


def leaks(split: Split, contents: Mapping[Clip, Content], rate: int) -> list[Leak]:
    """One for each test that leaks. Clips that are not in `contents` are passed over."""
    spans = [
        span_of(one.audio, role, number, contents[one.audio].seconds)
        for role, utterances in split.roles.items()
        for number, one in enumerate(utterances)
        if one.audio in contents
    ]
    training = {span.clip: span for span in spans if span.role != "test"}
    by_checksum = {contents[clip].checksum: span for clip, span in training.items()}
    overlapped = {test.number: other for test, other in overlaps(spans)}
    twins = Twins({clip: contents[clip].fingerprint for clip in training}, rate)

    def leak(test: _Span) -> Leak | None:
        content = contents[test.clip]
        if other := by_checksum.get(content.checksum):
            return Leak(test.number, "is the same audio as", other.role, other.number)
        if other := overlapped.get(test.number):
            return Leak(test.number, "overlaps", other.role, other.number)
        if (twin := twins.first(test.clip, content.fingerprint)) is not None:
            return Leak(
                test.number, "holds the same recorded sound as", training[twin].role, training[twin].number
            )
        return None

    tests = [span for span in spans if span.role == "test"]
    return [found for found in thread_map(leak, tests, "looking for leaks") if found]


def span_of(clip: Clip, role: Role, number: int, seconds: float) -> _Span:
    whole, channel, start = clip, None, 0.0
    while isinstance(whole, Excerpt):
        start += whole.start_seconds
        whole = whole.clip
    if isinstance(whole, AudioFile):
        channel, start = whole.channel, start + whole.start_seconds
        whole = AudioFile(whole.path, raw=whole.raw)
    return _Span(clip, role, number, whole, channel, start, start + seconds)


def overlaps(spans: list[_Span]) -> Iterator[tuple[_Span, _Span]]:
    """Pairs of a test span and a training span that share a moment of a recording's channel."""
    by_recording: dict[Clip, list[_Span]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: span.start):
        running = [other for other in by_recording[span.whole] if other.end > span.start + _TOUCHING_SECONDS]
        for other in running:
            same_channel = span.channel == other.channel or None in (span.channel, other.channel)
            if same_channel and (span.role == "test") != (other.role == "test"):
                yield (span, other) if span.role == "test" else (other, span)
        by_recording[span.whole] = [*running, span]

"""Finding test audio that training has heard: under another name, or as an overlapping segment."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.audio.samples import Extent
from sidlab.stages.corpora.manifest import Role, Split
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32

_TOUCHING_SECONDS = 0.002  # neighbouring segments may cross by a rounding error
_PIECE_SECONDS = 600


@dataclass(frozen=True)
class Decoded:
    seconds: float
    fingerprint: bytes


@dataclass(frozen=True)
class _Span:
    """Where in a whole recording a clip lies."""

    clip: Clip
    role: Role
    whole: Clip
    channel: int | None
    start: float
    end: float


def fingerprint(samples: Float32) -> bytes:
    return hashlib.sha256((samples + 0).data).digest()  # adding 0 makes the two signs of zero one


def leaks(split: Split, decoded: Mapping[Clip, Decoded], rate: int) -> list[str]:
    spans = [
        _span(one.audio, role, decoded[one.audio].seconds)
        for role, utterances in split.roles.items()
        for one in utterances
        if one.audio in decoded
    ]
    heard = {decoded[span.clip].fingerprint: span for span in spans if span.role != "test"}
    found = {
        span.clip: f"is the same audio as {twin.clip} ({twin.role})"
        for span in spans
        if span.role == "test" and (twin := heard.get(decoded[span.clip].fingerprint))
    }
    for shared in _by_recording(spans, rate):
        for test, training in _overlaps(shared):
            found.setdefault(test.clip, f"overlaps {training.clip} ({training.role})")
    return [f"{clip}: is tested, but {fault}. Keep it in one role only." for clip, fault in found.items()]


def _span(clip: Clip, role: Role, seconds: float) -> _Span:
    whole, channel, start = clip, None, 0.0
    while isinstance(whole, Excerpt):
        start += whole.start_seconds
        whole = whole.clip
    if isinstance(whole, AudioFile):
        channel, start = whole.channel, start + whole.start_seconds
        whole = AudioFile(whole.path, raw=whole.raw)
    return _Span(clip, role, whole, channel, start, start + seconds)


def _by_recording(spans: list[_Span], rate: int) -> list[list[_Span]]:
    """Group spans by the sound of their whole recording, decoding only files that are of one length."""
    if all(span.clip == span.whole for span in spans):
        return []
    files = list(dict.fromkeys(span.whole for span in spans if isinstance(span.whole, AudioFile)))
    of_length: dict[Extent, list[AudioFile]] = defaultdict(list)
    for file, extent in zip(files, thread_map(AudioFile.extent, files), strict=True):
        of_length[extent].append(file)
    parted = {span.whole for span in spans if span.clip != span.whole}
    suspects = [file for same in of_length.values() if len(same) > 1 and parted & set(same) for file in same]

    heard = thread_map(lambda file: _sound_of(file, rate), suspects)
    sounds: dict[Clip, Hashable] = dict(zip(suspects, heard, strict=True))
    groups: dict[object, list[_Span]] = defaultdict(list)
    for span in spans:
        groups[sounds.get(span.whole, span.whole)].append(span)
    return list(groups.values())


def _sound_of(file: AudioFile, rate: int) -> Hashable:
    """Read in pieces, since a recording that is used in segments may be of any length."""
    with suppress(SidlabError):  # damage outside the segments in use is no fault
        if (seconds := file.extent().seconds) is None:
            return fingerprint(file.read(rate))
        starts = range(0, math.ceil(seconds), _PIECE_SECONDS)
        pieces = (file.segment(start, min(start + _PIECE_SECONDS, seconds)) for start in starts)
        return tuple(fingerprint(piece.read(rate)) for piece in pieces)
    return file


def _overlaps(spans: list[_Span]) -> Iterator[tuple[_Span, _Span]]:
    """Pairs of a test span and a training span that share a moment of a channel."""
    running: list[_Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        running = [other for other in running if other.end > span.start + _TOUCHING_SECONDS]
        for other in running:
            same_channel = span.channel == other.channel or None in (span.channel, other.channel)
            if same_channel and (span.role == "test") != (other.role == "test"):
                yield (span, other) if span.role == "test" else (other, span)
        running.append(span)

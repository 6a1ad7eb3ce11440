"""Refusing, before any training, the audio that would spoil a result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.audio.samples import extent_of
from sidlab.stages.corpora.leaks import Content, Leak, leaks
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import thread_imap
from sidlab.stages.runtime.problems import refuse
from sidlab.stages.types import Float32

MOST_SPEAKERS = 10_000
MOST_UTTERANCES = 500_000
MOST_HOURS = 200
LONGEST_CLIP_HOURS = 4
HIGHEST_RATE = 768_000
SHORTEST_CLIP_SECONDS = 0.2
LEAST_ENROLMENT_SECONDS = 1.0

_LOUDEST = 1e6  # powers would overflow. Files and arrays of floats come to an ordinary level when read.
_QUIETEST_SWING = 1e-4  # three steps of 16-bit PCM, so that dither counts as silence
_LEAST_SOUND_SECONDS = 0.1  # more than a click, or the ringing of a resampled offset
_BLOCK_SECONDS = 0.01
_LONGER_CUT = "Raise protocol.test_seconds or protocol.enroll_seconds if its speech starts later"
_FEWER_IN_BACKGROUND = "protocol.background_utterances, as most of this is background speech"
_FEWER_TAKING_PART = "protocol.speakers, protocol.enroll or protocol.test, or the length of a trial list"


@dataclass(frozen=True)
class _Finding:
    seconds: float = 0.0
    sound_seconds: float = 0.0
    content: Content | None = None
    problem: str | None = None


class NoSound(SidlabError):
    """A sound file with too little in it to hold a voice."""


def check(
    split: Split,
    rate: int,
    highest_hz: float,
    known_leaks: Sequence[Leak] | None = None,
    allow_no_sound: bool = False,
) -> dict[str, float]:
    """Each utterance's length in seconds, by id; or one error that lists everything wrong."""
    require_within_limits(split)
    clips, search = clips_of(split), known_leaks is None and bool(split.roles["test"])

    def examine(clip: Clip) -> _Finding:
        try:
            samples = read_checked(clip, rate, highest_hz)
        except SidlabError as error:
            return _Finding(problem=None if allow_no_sound and isinstance(error, NoSound) else str(error))
        content = Content.of(samples, rate) if search else None
        return _Finding(len(samples) / rate, sound_seconds(samples, rate), content)

    findings = dict(zip(clips, thread_imap(examine, clips, "checking audio"), strict=True))
    enrolled: dict[str, float] = defaultdict(float)
    for one in split.roles["enroll"]:
        enrolled[one.speaker] += findings[one.audio].sound_seconds

    unread = {one.speaker for one in split.roles["enroll"] if findings[one.audio].problem}
    problems = [finding.problem for finding in findings.values() if finding.problem]
    problems += [
        f"speaker {speaker}: too little speech to enrol ({seconds:.2f} s usable, "
        f"{LEAST_ENROLMENT_SECONDS:g} s needed). Add speech, or leave the speaker out."
        for speaker, seconds in enrolled.items()
        if seconds < LEAST_ENROLMENT_SECONDS and speaker not in unread
    ]
    if known_leaks is None:
        known_leaks = leaks(
            split, {clip: each.content for clip, each in findings.items() if each.content}, rate
        )
    refuse("The speech", problems + [leak.message(split) for leak in known_leaks])
    return {one.id: findings[one.audio].seconds for role in split.roles.values() for one in role}


def require_within_limits(split: Split) -> None:
    """Quick, since it reads only headers, but for the formats that FFmpeg decodes."""
    clips = clips_of(split)
    _within(len(split.speakers), MOST_SPEAKERS, "speakers", "protocol.speakers")
    others = {one.audio for role, own in split.roles.items() if role != "background" for one in own}

    def require(amounts: Sequence[float], limit: int, unit: str) -> None:
        background = sum(amount for clip, amount in zip(clips, amounts, strict=True) if clip not in others)
        keys = _FEWER_IN_BACKGROUND if background > sum(amounts) / 2 else _FEWER_TAKING_PART
        _within(sum(amounts), limit, unit, keys)

    require([1] * len(clips), MOST_UTTERANCES, "utterances")
    require(list(thread_imap(_declared_hours, clips, "reading headers")), MOST_HOURS, "hours of audio")


def read_checked(clip: Clip, rate: int, highest_hz: float, allow_silence: bool = False) -> Float32:
    if extent := extent_of(clip):
        if extent.rate < 2 * highest_hz:
            raise SidlabError(
                f"{clip}: its rate, {extent.rate} Hz, is too low for a front end that reaches "
                f"{highest_hz:g} Hz. Use audio recorded at {2 * highest_hz:g} Hz or more, or lower "
                "audio.rate or the front end's high_hz."
            )
        if extent.rate > HIGHEST_RATE:
            raise SidlabError(f"{clip}: its rate, {extent.rate} Hz, is over {HIGHEST_RATE} Hz. Resample it.")
        _not_too_long(clip, extent.seconds or 0)
    samples = clip.read(rate)
    seconds = len(samples) / rate
    _not_too_long(clip, seconds)
    if not len(samples):
        raise NoSound(f"{clip}: empty, with no samples. Copy it again, or leave it out.")
    if seconds < SHORTEST_CLIP_SECONDS:
        raise NoSound(
            f"{clip}: too short ({seconds:.3f} s, {SHORTEST_CLIP_SECONDS:g} s needed). "
            "Join it to other speech, or leave it out."
        )
    peak = max(samples.max(), -samples.min())
    if not np.isfinite(peak):
        raise SidlabError(f"{clip}: has non-finite samples (NaN or infinity). Export it again.")
    if peak > _LOUDEST:
        raise SidlabError(f"{clip}: has samples as large as {peak:.3g}. Scale them to lie between -1 and 1.")
    if not allow_silence and is_silent(samples, rate):
        remedy = _LONGER_CUT if isinstance(clip, Excerpt) else "Check the recording and its channel"
        raise NoSound(f"{clip}: silent throughout. {remedy}, or leave it out.")
    return samples


def is_silent(samples: Float32, rate: int) -> bool:
    return sound_seconds(samples, rate) < _LEAST_SOUND_SECONDS


def sound_seconds(samples: Float32, rate: int) -> float:
    """The time that is not digital silence, dither or a constant offset."""
    block = max(2, round(_BLOCK_SECONDS * rate))
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    return int(np.count_nonzero(np.ptp(blocks, axis=1) > _QUIETEST_SWING)) * block / rate


def clips_of(split: Split) -> list[Clip]:
    return list(dict.fromkeys(one.audio for role in split.roles.values() for one in role))


def _declared_hours(clip: Clip) -> float:
    """Nothing for a clip that will be refused by name, together with the other bad ones."""
    try:
        extent = extent_of(clip)
    except SidlabError:
        return 0
    hours = extent.seconds / 3600 if extent and extent.seconds else 0
    return hours if hours <= LONGEST_CLIP_HOURS else 0


def _within(amount: float, limit: int, unit: str, keys: str) -> None:
    if amount > limit:
        raise SidlabError(
            f"The protocol selects {amount:,.0f} {unit}, and the limit is {limit:,}. "
            f"Use part of the corpus, for example by lowering {keys}."
        )


def _not_too_long(clip: Clip, seconds: float) -> None:
    if seconds > LONGEST_CLIP_HOURS * 3600:
        raise SidlabError(
            f"{clip}: lasts {seconds / 3600:.1f} hours, and the limit is {LONGEST_CLIP_HOURS}. Cut it up."
        )

"""Refusing, before any training, the audio that would spoil a result."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.samples import extent_of
from sidlab.stages.corpora.leaks import Decoded, fingerprint, leaks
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

_LOUDEST = 1e6  # floats scaled like 16-bit PCM pass; far beyond that, powers overflow
_QUIETEST_SWING = 1e-4  # three steps of 16-bit PCM, so that dither counts as silence
_LEAST_SOUND_SECONDS = 0.1  # more than a click, or the ringing of a resampled offset
_BLOCK_SECONDS = 0.01


@dataclass(frozen=True)
class _Finding:
    decoded: Decoded | None = None
    sound_seconds: float = 0.0
    problem: str | None = None


def check(split: Split, rate: int, highest_hz: float) -> dict[str, float]:
    """Each utterance's length in seconds, by id; or one error that lists everything wrong."""
    require_within_limits(split)
    clips = _clips(split)
    examine = partial(_examine, rate=rate, highest_hz=highest_hz)
    findings = dict(zip(clips, thread_imap(examine, clips, "checking audio"), strict=True))
    decoded = {clip: finding.decoded for clip, finding in findings.items() if finding.decoded}
    enrolled: dict[str, float] = defaultdict(float)
    for one in split.roles["enroll"]:
        enrolled[one.speaker] += findings[one.audio].sound_seconds

    unread = {one.speaker for one in split.roles["enroll"] if one.audio not in decoded}
    problems = [finding.problem for finding in findings.values() if finding.problem]
    problems += [
        f"speaker {speaker}: too little speech to enrol ({seconds:.2f} s usable, "
        f"{LEAST_ENROLMENT_SECONDS:g} s needed). Add speech, or leave the speaker out."
        for speaker, seconds in enrolled.items()
        if seconds < LEAST_ENROLMENT_SECONDS and speaker not in unread
    ]
    refuse("The speech", problems + leaks(split, decoded, rate))
    return {one.id: decoded[one.audio].seconds for role in split.roles.values() for one in role}


def require_within_limits(split: Split) -> None:
    """Quick, since it reads only headers."""
    clips = _clips(split)
    _within(len(split.speakers), MOST_SPEAKERS, "speakers")
    _within(len(clips), MOST_UTTERANCES, "utterances")
    _within(sum(thread_imap(_declared_hours, clips, "reading headers")), MOST_HOURS, "hours of audio")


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
        raise SidlabError(f"{clip}: empty, with no samples. Copy it again, or leave it out.")
    if seconds < SHORTEST_CLIP_SECONDS:
        raise SidlabError(
            f"{clip}: too short ({seconds:.3f} s, {SHORTEST_CLIP_SECONDS:g} s needed). "
            "Join it to other speech, or leave it out."
        )
    peak = max(samples.max(), -samples.min())
    if not np.isfinite(peak):
        raise SidlabError(f"{clip}: has non-finite samples (NaN or infinity). Export it again.")
    if peak > _LOUDEST:
        raise SidlabError(f"{clip}: has samples as large as {peak:.3g}. Scale them to lie between -1 and 1.")
    if not allow_silence and is_silent(samples, rate):
        raise SidlabError(f"{clip}: silent throughout. Check the recording and its channel, or leave it out.")
    return samples


def is_silent(samples: Float32, rate: int) -> bool:
    return sound_seconds(samples, rate) < _LEAST_SOUND_SECONDS


def sound_seconds(samples: Float32, rate: int) -> float:
    """The time that is not digital silence, dither or a constant offset."""
    block = max(2, round(_BLOCK_SECONDS * rate))
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    return int(np.count_nonzero(np.ptp(blocks, axis=1) > _QUIETEST_SWING)) * block / rate


def _clips(split: Split) -> list[Clip]:
    return list(dict.fromkeys(one.audio for role in split.roles.values() for one in role))


def _examine(clip: Clip, rate: int, highest_hz: float) -> _Finding:
    try:
        samples = read_checked(clip, rate, highest_hz)
    except SidlabError as error:
        return _Finding(problem=str(error))
    return _Finding(Decoded(len(samples) / rate, fingerprint(samples)), sound_seconds(samples, rate))


def _declared_hours(clip: Clip) -> float:
    """Nothing for a clip that will be refused by name, together with the other bad ones."""
    try:
        extent = extent_of(clip)
    except SidlabError:
        return 0
    hours = extent.seconds / 3600 if extent and extent.seconds else 0
    return hours if hours <= LONGEST_CLIP_HOURS else 0


def _within(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise SidlabError(
            f"The protocol selects {amount:,.0f} {unit}, and the limit is {limit:,}. "
            "Use part of the corpus, for example by setting protocol.speakers."
        )


def _not_too_long(clip: Clip, seconds: float) -> None:
    if seconds > LONGEST_CLIP_HOURS * 3600:
        raise SidlabError(
            f"{clip}: lasts {seconds / 3600:.1f} hours, and the limit is {LONGEST_CLIP_HOURS}. Cut it up."
        )

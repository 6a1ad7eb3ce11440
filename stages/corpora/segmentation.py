"""Recordings cut to the length of a sentence, so that pauses drop out and some can be held out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.corpora.leaks import fingerprint
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.vad import has_speech
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.runtime.progress import say

_SECONDS = 4


@dataclass(frozen=True)
class Cut:
    whole: Utterance
    sound: str  # the same for the same samples, in any file
    seconds: float
    pieces: tuple[Utterance, ...]  # those with a voice in them


def cut(utterances: Sequence[Utterance], rate: int) -> list[Cut]:
    """A Cut for each utterance. Copies of one recording get the same Cut, so a held-out piece has no twin."""
    recordings = Counter(one.speaker for one in utterances)
    cuts = thread_map(
        lambda one: _cut(one, rate, 1 if recordings[one.speaker] > 1 else 2), utterances, "cutting"
    )
    first: dict[str, Cut] = {}
    for each in cuts:
        twin = first.setdefault(each.sound, each).whole
        if twin.speaker != each.whole.speaker:
            raise SidlabError(
                f"{twin.audio} and {each.whole.audio} are one recording of two speakers. Remove one."
            )
    if voiceless := sorted(recordings.keys() - {each.whole.speaker for each in cuts if each.pieces}):
        raise SidlabError(f"Found no voice in the audio of {some_of(voiceless)}. Give recordings of speech.")
    if empty := [str(each.whole.audio) for each in cuts if not each.pieces]:
        say(f"Left out, as no voice was found in them: {some_of(empty)}")
    return [first[each.sound] for each in cuts]


def _cut(whole: Utterance, rate: int, fewest: int) -> Cut:
    samples = whole.audio.read(rate)
    sound, seconds = fingerprint(samples).hex()[:16], len(samples) / rate
    count = max(round(seconds / _SECONDS), fewest)
    pieces = tuple(
        replace(
            whole,
            id=f"{sound}#{number:05}",
            audio=Excerpt(whole.audio, start, end) if count > 1 else whole.audio,
        )
        for number, (start, end) in enumerate(pairwise(np.linspace(0, seconds, count + 1).tolist()))
        if has_speech(samples[round(start * rate) : round(end * rate)], rate)
    )
    return Cut(whole, sound, seconds, pieces)

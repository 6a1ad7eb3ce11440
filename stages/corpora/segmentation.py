"""Recordings cut to the length of a sentence, so that pauses drop out and some can be held out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.corpora.fingerprints import Fingerprint, fingerprint
from sidlab.stages.corpora.leaks import checksum
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.corpora.twins import Twins
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.silence import audible
from sidlab.stages.features.vad import Segments, speech_segments
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.runtime.progress import say
from sidlab.stages.types import Float32

_SECONDS = 4


@dataclass(frozen=True)
class Cut:
    whole: Utterance
    sound: str  # the same for the same samples, in any file
    seconds: float
    pieces: tuple[Utterance, ...]  # those with a voice in them
    speech: Mapping[str, Segments]  # in each piece, by its id, once digital silence is left out


def cut(utterances: Sequence[Utterance], rate: int, to_hold_out: bool = True) -> list[Cut]:
    """A Cut for each utterance. Copies and twins get the same Cut, so that no speech is in two pieces."""
    recordings = Counter(one.speaker for one in utterances)
    found = thread_map(
        lambda one: _cut(one, rate, 2 if to_hold_out and recordings[one.speaker] == 1 else 1),
        utterances,
        "cutting",
    )
    cuts = [each for each, _ in found]
    if voiceless := sorted(recordings.keys() - {each.whole.speaker for each in cuts if each.pieces}):
        raise SidlabError(f"Found no voice in the audio of {some_of(voiceless)}. Give recordings of speech.")
    if empty := [str(each.whole.audio) for each in cuts if not each.pieces]:
        say(f"Left out, as no voice was found in them: {some_of(empty)}")

    kept = _without_twins(cuts, {clip: one for _, own in found for clip, one in own.items()}, rate)
    for each in cuts:
        if each.pieces and (twin := kept[each.sound].whole).speaker != each.whole.speaker:
            raise SidlabError(
                f"{twin.audio} and {each.whole.audio} are one recording of two speakers. Remove one."
            )
    if repeats := [
        str(each.whole.audio) for each in cuts if each.pieces and kept[each.sound].pieces != each.pieces
    ]:
        say(f"Speech that another recording also holds counts once: {some_of(repeats)}")
    return [kept[each.sound] if each.pieces else each for each in cuts]


def recording_name(samples: Float32) -> str:
    return checksum(samples).hex()[:16]


def _cut(whole: Utterance, rate: int, fewest: int) -> tuple[Cut, dict[Clip, Fingerprint]]:
    samples = whole.audio.read(rate)
    sound, seconds = recording_name(samples), len(samples) / rate
    count = max(round(seconds / _SECONDS), fewest)
    pieces, speech, fingerprints = [], {}, {}
    for number, (start, end) in enumerate(pairwise(np.linspace(0, seconds, count + 1).tolist())):
        part = samples[round(start * rate) : round(end * rate)]
        if segments := speech_segments(part[audible(part, rate)], rate):
            audio = Excerpt(whole.audio, start, end) if count > 1 else whole.audio
            pieces.append(replace(whole, id=f"{sound}#{number:05}", audio=audio))
            speech[pieces[-1].id] = segments
            fingerprints[audio] = fingerprint(part, rate)
    return Cut(whole, sound, seconds, tuple(pieces), speech), fingerprints


def _without_twins(
    cuts: Sequence[Cut], fingerprints: Mapping[Clip, Fingerprint], rate: int
) -> dict[str, Cut]:
    """By sound. A recording loses the pieces that a longer one holds; with none left, it is that one."""
    kept: dict[str, Cut] = {}
    for each in sorted(cuts, key=lambda each: -each.seconds):
        if each.pieces:
            kept.setdefault(each.sound, each)
    sounds = {piece.audio: sound for sound, each in kept.items() for piece in each.pieces}
    rank = {sound: number for number, sound in enumerate(kept)}
    twins = Twins({clip: fingerprints[clip] for clip in sounds}, rate)

    def earlier_twin(clip: Clip) -> Clip | None:
        return twins.first(clip, fingerprints[clip], lambda other: rank[sounds[other]] < rank[sounds[clip]])

    found = zip(sounds, thread_map(earlier_twin, list(sounds), "looking for copies"), strict=True)
    held_by = {clip: sounds[twin] for clip, twin in found if twin is not None}
    for sound, each in kept.items():
        own = tuple(piece for piece in each.pieces if piece.audio not in held_by)
        kept[sound] = replace(each, pieces=own) if own else kept[held_by[each.pieces[0].audio]]
    return kept

"""How well a gallery will do, from enrolment speech that is held out of a first training."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from sidlab.stages.corpora.manifest import Split, Utterance
from sidlab.stages.corruption.filters import convolve
from sidlab.stages.corruption.synthetic_responses import microphone_response, room_response
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.gallery.identification import identify
from sidlab.stages.gallery.selection import SelectedSpeech
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays

_FOLDS = 5
_FEWEST_SESSION_TRIALS, _MOST_TRIALS = 6, 300
_RT60, _DIRECT_DB = (0.15, 0.5), (6, 18)  # an ordinary room, with the speaker near the microphone


def fifth(split: Split) -> list[Utterance]:
    """Every fifth of each speaker's enrolment utterances, or the last of a few."""
    held: list[Utterance] = []
    for own in _by_speaker(split):
        folds = min(_FOLDS, len(own))
        held += own[folds - 1 :: folds] if folds > 1 else []
    if not held:
        raise SidlabError(
            "No speaker has speech to spare for a trial. Enrol at least two utterances of each, "
            "which in an experiment is protocol.enroll=2."
        )
    return held


def last_sessions(split: Split) -> list[Utterance]:
    """The smallest session of each speaker who has several; nothing if that makes too few trials."""
    held: list[Utterance] = []
    for own in _by_speaker(split):
        names = list(dict.fromkeys(one.session for one in own))
        sessions = [[one for one in own if one.session == name] for name in reversed(names)]
        if len(sessions) > 1:
            held += sorted(sessions, key=len)[0]
    return held if len(held) >= _FEWEST_SESSION_TRIALS else []


def without(split: Split, held: Sequence[Utterance]) -> Split:
    """Compared by clip, since a list may name one file in two roles."""
    clips = {one.audio for one in held}
    roles = {role: tuple(one for one in each if one.audio not in clips) for role, each in split.roles.items()}
    return replace(split, roles=roles)


def trials(gallery: Gallery, held: Sequence[Utterance], other_sessions: bool) -> Arrays:
    """Speech from the enrolment's own session would flatter, so it passes through generated channels."""

    def trial(one: Utterance) -> tuple[float, bool]:
        rate, rng = gallery.rate, generator("held out", one.id)
        samples = (one.audio.clip if isinstance(one.audio, SelectedSpeech) else one.audio).read(rate)
        if not other_sessions:
            samples = convolve(samples, room_response(rate, rng, _RT60, _DIRECT_DB))
            samples = convolve(samples, microphone_response(rate, rng))
        answer = identify(gallery, samples, None)
        return -np.inf if answer.reason else answer.score, answer.ranking[0][0] == one.speaker

    found = thread_map(trial, held[:: 1 + (len(held) - 1) // _MOST_TRIALS], "held-out trials")
    best, correct = map(np.array, zip(*found, strict=True))
    return {"best": best, "correct": correct, "kind": np.array("sessions" if other_sessions else "channels")}


def _by_speaker(split: Split) -> list[list[Utterance]]:
    return [list(own) for _, own in groupby(split.roles["enroll"], lambda one: one.speaker)]

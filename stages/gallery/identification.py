"""From a recording to a name, or to `unknown` and its reason."""

from dataclasses import dataclass

import numpy as np

from sidlab.stages.features.silence import audible
from sidlab.stages.features.vad import speech_segments
from sidlab.stages.gallery.gallery import UNKNOWN, Gallery
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32

NO_SPEECH, TOO_SHORT, NOBODY_CLOSE = "no speech", "too short", "nobody close enough"
SEVERAL_VOICES = "several voices: try --timeline"
NO_THRESHOLD = "this model cannot reject strangers"

SHORTEST_SECONDS = 0.4
_VOICE_SECONDS, _MOST_COMPARED = 2.2, 24  # the stretches that are compared for several voices
_CLEARLY = 1.25  # standard deviations from the threshold


@dataclass(frozen=True)
class Answer:
    speaker: str  # or "unknown"
    score: float  # the best speaker's
    ranking: tuple[tuple[str, float], ...]  # every speaker and their score, the best first
    reason: str | None = None  # why the speaker is unknown
    notes: tuple[str, ...] = ()  # what else a reader of this answer must know


def identify(gallery: Gallery, samples: Float32, threshold: float | None, closed_set: bool = False) -> Answer:
    samples = samples[audible(samples, gallery.rate)]
    segments = speech_segments(samples, gallery.rate)
    speech = gallery.selection(samples, gallery.rate, segments) if segments else samples[: 6 * gallery.rate]
    scores, names = speech_scores(gallery, speech), list(gallery.recordings)
    ranking = tuple((names[row], float(scores[row])) for row in np.argsort(-scores, kind="stable"))
    (best, score), reason = ranking[0], None
    if not segments:
        reason = NO_SPEECH
    elif len(speech) < SHORTEST_SECONDS * gallery.rate:
        reason = TOO_SHORT
    elif threshold is not None and score < threshold:
        reason = NOBODY_CLOSE

    notes = [NO_THRESHOLD] if threshold is None and not closed_set else []
    if segments and threshold is not None and _several_voices(gallery, speech, threshold):
        notes.append(SEVERAL_VOICES)
    if closed_set or not reason:
        return Answer(best, score, ranking, None, tuple(notes))
    return Answer(UNKNOWN, score, ranking, reason, tuple(notes))


def speech_scores(gallery: Gallery, speech: Float32) -> Float32:
    """A threshold is calibrated for one window, and so holds for the mean of several."""
    by_window = thread_map(gallery.scores, gallery.selection.windows(speech, gallery.rate), "scoring")
    return np.asarray(np.mean(by_window, axis=0))


def _several_voices(gallery: Gallery, speech: Float32, threshold: float) -> bool:
    """Someone is clearly named in one stretch, and is clearly absent from another."""
    if (count := int(len(speech) / gallery.rate / _VOICE_SECONDS)) < 2:
        return False
    stretches = np.array_split(speech, count)[:: 1 + (count - 1) // _MOST_COMPARED]
    scores = np.array(thread_map(gallery.scores, stretches))
    named = scores.max(axis=0) >= threshold + _CLEARLY
    return bool((scores[:, named] < threshold - _CLEARLY).any())

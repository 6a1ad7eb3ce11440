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
_CLEARLY = 1.5  # standard deviations from the threshold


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
    by_window = window_scores(gallery, speech)
    scores, names = by_window.mean(axis=0), list(gallery.recordings)
    ranking = tuple((names[row], float(scores[row])) for row in np.argsort(-scores, kind="stable"))
    (best, score), reason = ranking[0], None
    if not segments:
        reason = NO_SPEECH
    elif len(speech) < SHORTEST_SECONDS * gallery.rate:
        reason = TOO_SHORT
    elif threshold is not None and score < threshold:
        reason = NOBODY_CLOSE

    notes = [NO_THRESHOLD] if threshold is None and not closed_set else []
    if _several_voices(by_window, threshold):
        notes.append(SEVERAL_VOICES)
    if closed_set or not reason:
        return Answer(best, score, ranking, None, tuple(notes))
    return Answer(UNKNOWN, score, ranking, reason, tuple(notes))


def window_scores(gallery: Gallery, speech: Float32) -> Float32:
    """Windows × speakers. A threshold is calibrated for a window, and holds for the mean of several."""
    windows = gallery.selection.windows(speech, gallery.rate)
    return np.array([gallery.scores(windows[0]), *thread_map(gallery.scores, windows[1:], "scoring")])


def _several_voices(by_window: Float32, threshold: float | None) -> bool:
    """Someone is clearly named in one window, and is clearly absent from another."""
    if threshold is None:
        return len(set(by_window.argmax(axis=1).tolist())) > 1
    named = by_window.max(axis=0) >= threshold + _CLEARLY
    return bool((by_window[:, named] < threshold - _CLEARLY).any())

"""Who speaks when. Overlapping speech goes to one speaker."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sidlab.stages.features.vad import Segments, speech_segments
from sidlab.stages.gallery.gallery import UNKNOWN, Gallery
from sidlab.stages.gallery.identification import speech_scores
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32, Floats, Integers

_STEP_SECONDS = 0.6  # each step is scored with its two neighbours
_LONGEST_PAUSE_SECONDS = 2  # within a turn
_CHANGE_COST, _CHANGE_COST_IN_A_PAUSE = 5, 2  # in standard deviations, summed over steps
_STRANGER_SHARE = 0.9  # of the threshold: a step needs less evidence than a turn


@dataclass(frozen=True)
class Turn:
    start: float  # seconds
    end: float
    speaker: str  # or "unknown"
    score: float  # the best speaker's


def timeline(gallery: Gallery, samples: Float32, threshold: float | None) -> list[Turn]:
    """Short steps find the changes of speaker. Then each run of steps is named as a recording would be."""
    steps = _steps(samples, gallery.rate)
    if not len(steps):
        return []

    def speech(first: int, last: int) -> Float32:
        return np.concatenate([samples[start:end] for start, end in steps[max(0, first) : last]])

    def score(step: int) -> Float32:
        return gallery.scores(speech(step - 1, step + 2))

    scores = np.array([score(0), *thread_map(score, range(1, len(steps)), "timeline")])
    if threshold is not None:
        scores = np.column_stack([scores, np.full(len(steps), _STRANGER_SHARE * threshold, np.float32)])
    pauses = steps[1:, 0] > steps[:-1, 1]
    path = _best_path(scores, np.where(pauses, _CHANGE_COST_IN_A_PAUSE, _CHANGE_COST))
    runs = list(pairwise([0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(steps)]))
    means = thread_map(lambda run: speech_scores(gallery, speech(*run)), runs, "naming turns")

    names, labels = list(gallery.recordings), []
    for (first, last), mean in zip(runs, means, strict=True):
        known = threshold is None or mean.max() >= threshold
        labels += [(names[mean.argmax()] if known else UNKNOWN, float(mean.max()))] * (last - first)
    return list(_turns(steps / gallery.rate, labels))


def _steps(samples: Float32, rate: int) -> Integers:
    """The start and end of each short stretch of speech."""
    steps: Segments = []
    for start, end in speech_segments(samples, rate):
        count = max(1, round((end - start) / rate / _STEP_SECONDS))
        steps += pairwise(np.linspace(start, end, count + 1).astype(np.int64).tolist())
    return np.array(steps, np.int64).reshape(-1, 2)


def _best_path(scores: Floats, change_costs: Floats) -> Integers:
    """Viterbi, where any change of speaker between two steps costs the same."""
    totals = scores[0].astype(np.float64)
    leaders, changed = np.zeros(len(scores), np.int64), np.zeros(scores.shape, bool)
    for step in range(1, len(scores)):
        leaders[step] = totals.argmax()
        after_change = totals.max() - change_costs[step - 1]
        changed[step] = totals < after_change
        totals = np.maximum(totals, after_change) + scores[step]
    path = np.full(len(scores), totals.argmax())
    for step in range(len(scores) - 1, 0, -1):
        path[step - 1] = leaders[step] if changed[step, path[step]] else path[step]
    return path


def _turns(steps: Floats, labels: list[tuple[str, float]]) -> Iterator[Turn]:
    names = np.array([name for name, _ in labels])
    ends = (names[1:] != names[:-1]) | (steps[1:, 0] - steps[:-1, 1] > _LONGEST_PAUSE_SECONDS)
    for first, last in pairwise([0, *(np.flatnonzero(ends) + 1).tolist(), len(steps)]):
        score = float(np.mean([score for _, score in labels[first:last]]))
        yield Turn(float(steps[first, 0]), float(steps[last - 1, 1]), labels[first][0], score)

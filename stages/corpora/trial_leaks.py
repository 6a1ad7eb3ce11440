"""Leaks in a trial list. A file may enrol and be tested, but never against itself."""

from collections import defaultdict
from dataclasses import replace

from sidlab.stages.audio.clip import Clip
from sidlab.stages.corpora.leaks import checksum, overlaps, span_of
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.runtime.parallel import thread_map


def against_background(split: Split) -> Split:
    """The split in which both sides of the list are tests, which the background must not hold."""
    listed = {one.audio: one for one in (*split.roles["enroll"], *split.roles["test"])}
    return replace(split, roles={**split.roles, "enroll": (), "test": tuple(listed.values())})


def self_comparisons(split: ListedSplit, rate: int) -> list[str]:
    """The trials whose test has the samples of, or overlaps, an utterance that enrols the model."""

    def measure(clip: Clip) -> tuple[bytes, float]:
        samples = clip.read(rate)
        return checksum(samples), len(samples) / rate

    clips = [one.audio for one in against_background(split).roles["test"]]
    measured = dict(zip(clips, thread_map(measure, clips, "comparing the listed audio"), strict=True))
    enrolment, tests = split.roles["enroll"], split.roles["test"]
    spans = [
        span_of(one.audio, role, number, measured[one.audio][1])
        for role in ("enroll", "test")
        for number, one in enumerate(split.roles[role])
    ]
    shared = {(enrolment[other.number].speaker, test.number) for test, other in overlaps(spans)}
    enrolled = defaultdict(list)
    for one in enrolment:
        enrolled[measured[one.audio][0]].append(one.speaker)
    shared |= {(model, row) for row, one in enumerate(tests) for model in enrolled[measured[one.audio][0]]}
    return [
        f"{trial.model} {trial.test}"
        for trial, row in zip(split.trials, split.pairs[:, 1].tolist(), strict=True)
        if (trial.model, row) in shared
    ]

"""Who speaks when, scored by pyannote.metrics: `python -m benchmarks.timeline [OVERRIDE ...]`.

Each meeting joins turns of five enrolled speakers and a stranger, from other sessions than the enrolment.
"""

import sys
from collections.abc import Iterator

import numpy as np
import soundfile
from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.identification import IdentificationErrorRate

from benchmarks.commands import cost, empty_folder
from benchmarks.strangers import sounds_of, split_of
from benchmarks.tables import show
from sidlab.pipeline import Identifier
from sidlab.stages.features.vad import speech_segments

_RATE, _TURNS, _LONGEST_TURN_SECONDS = 16000, 3, 8


def main() -> None:
    with empty_folder():
        corpus = sys.argv[1:] or ["corpus=librispeech"]
        split = split_of(*corpus, "protocol=sessions", f"protocol.test_seconds={_LONGEST_TURN_SECONDS}")
        enrolment, tests = (sounds_of(split.roles[role], _RATE) for role in ("enroll", "test"))
        names, rng = list(tests), np.random.default_rng(0)

        def rows() -> Iterator[list[str]]:
            for meeting in range(len(names) // 6):
                *known, stranger = names[meeting :: len(names) // 6][:6]
                model = Identifier.train(
                    "model", {n: enrolment[n] for n in known}, rate=_RATE, overwrite=True
                )
                turns = [
                    (n, tests[n][turn]) for turn in range(_TURNS) for n in rng.permutation([*known, stranger])
                ]
                soundfile.write("meeting.wav", np.concatenate([samples for _, samples in turns]), _RATE)
                reference, speech, start = Annotation(), Timeline(), 0.0
                for name, samples in turns:
                    label = "unknown" if name == stranger else str(name)
                    reference[Segment(start, start + len(samples) / _RATE)] = label
                    for first, last in speech_segments(samples, _RATE):
                        speech.add(Segment(start + first / _RATE, start + last / _RATE))
                    start += len(samples) / _RATE
                found = Annotation()
                for turn in model.timeline("meeting.wav"):
                    found[Segment(turn.start, turn.end)] = turn.speaker
                extents = speech, Timeline([Segment(0, start)])
                errors = [IdentificationErrorRate()(reference, found, uem=extent) for extent in extents]
                yield [f"{start:.0f}", *(f"{100 - 100 * error:.1f}" for error in errors)]

        show("Meetings, with no collar", ["seconds", "% of speech rightly labelled", "% with pauses"], rows())
        samples = soundfile.read("meeting.wav", dtype="int16")[0]
        soundfile.write("hour.wav", np.resize(samples, 3600 * _RATE), _RATE)
        hour = cost("sidlab", "identify", "model", "hour.wav", "--timeline")
        measured = [f"{hour.seconds:.0f}", f"{3600 / hour.seconds:.0f}", f"{hour.gigabytes:.2f}"]
        show("An hour", ["seconds", "× real time", "GB of memory"], [measured])


if __name__ == "__main__":
    main()

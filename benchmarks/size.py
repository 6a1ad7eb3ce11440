"""Time and memory on large synthetic corpora: `python -m benchmarks.size`. It needs 2 GB of disk."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from benchmarks.commands import Cost, cost, empty_folder
from benchmarks.tables import show
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.runtime.parallel import thread_map

_RATE, _FILES, _SAMPLES = 8000, 10, 28_800  # ten files of 3.6 s: 2,000 speakers make 20 hours
_ONE_NOISE = ("corpus=folder", "noise.snr=10")


def main() -> None:
    with empty_folder():
        rows = ([name, f"{each.seconds:.0f}", f"{each.gigabytes:.2f}"] for name, each in _commands())
        show("Size, on synthetic speech", ["command", "seconds", "GB of memory"], rows)


def _commands() -> Iterator[tuple[str, Cost]]:
    _record(2000)
    for speakers in 500, 2000:
        overrides = (*_ONE_NOISE, f"corpus.path={_subset(speakers)}", "systems=[FULL]", "scoring=fast")
        name = f"{speakers:,} speakers, {speakers // 100} hours"
        yield (
            f"`run`, `FULL` in fast mode: {name}",
            cost("sidlab", "run", *overrides, store=f"store{speakers}"),
        )
    yield (
        "`train`, `ROBUST`: 2,000 speakers, 20 hours",
        cost("sidlab", "train", "model2000", "all", "system=ROBUST"),
    )
    yield "`identify` among 2,000: one short file", cost("sidlab", "identify", "model2000", "all/f001/0.wav")

    few = _subset(12)
    minute = np.resize(np.concatenate([soundfile.read(path)[0] for path in few.glob("f001/*")]), 60 * _RATE)
    with soundfile.SoundFile("hour.wav", "w", 44100, 2) as hour:
        for _ in range(60):
            hour.write(soxr.resample(minute, _RATE, 44100)[:, None].repeat(2, axis=1))
    yield (
        "`identify` among 2,000: one hour, 44.1 kHz stereo",
        cost("sidlab", "identify", "model2000", "hour.wav"),
    )
    yield "`enroll` that hour", cost("sidlab", "enroll", "model2000", "new", "hour.wav")
    for role, name in ("enrolment", "0.wav"), ("a test", "9.wav"):
        (few / "f001" / name).rename("aside.wav")
        (few / "f001" / name).hardlink_to("hour.wav")
        overrides = (*_ONE_NOISE, f"corpus.path={few}", "systems=[FULL,FRS+RSS,ROBUST]")
        yield f"`run`, three systems, 12 speakers: that hour as {role}", cost("sidlab", "run", *overrides)
        Path("aside.wav").replace(few / "f001" / name)


def _record(speakers: int) -> None:
    spoken = Demo(speakers, _FILES)().utterances

    def write(number: int) -> None:
        path = Path("all", spoken[number].speaker, f"{number % _FILES}.wav")
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, np.resize(spoken[number].audio.read(_RATE), _SAMPLES), _RATE)

    thread_map(write, range(len(spoken)), "writing speech")


def _subset(speakers: int) -> Path:
    folder = Path(f"first{speakers}")
    for speaker in sorted(Path("all").iterdir(), key=lambda path: int(path.name[1:]))[:speakers]:
        (folder / speaker.name).mkdir(parents=True)
        for file in speaker.iterdir():
            (folder / speaker.name / file.name).hardlink_to(file)
    return folder


if __name__ == "__main__":
    main()

"""Sound in files: finding them, and reading all or part of one."""

import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sidlab.stages.audio.clip import FileDigest
from sidlab.stages.audio.containers import UNKNOWN_FRAMES, open_sound
from sidlab.stages.audio.raw import RAW_SUFFIXES, RawFormat
from sidlab.stages.audio.refusals import truncated
from sidlab.stages.audio.samples import BLOCK_FRAMES, Extent, mono_at, ordinary_level
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

AUDIO_SUFFIXES = (
    *(".wav", ".wave", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".sph", ".nist"),
    *(".aif", ".aiff", ".aifc", ".au", ".caf", ".w64", ".rf64", *RAW_SUFFIXES),
    *(".m4a", ".m4b", ".aac", ".wma", ".amr", ".awb", ".3ga", ".mka", ".weba", ".spx", ".mp2", ".ac3"),
    *(".wv", ".ape", ".tta", ".shn", ".snd", ".bwf"),
    *(
        ".mp4",
        ".m4v",
        ".mov",
        ".3gp",
        ".3gpp",
        ".3g2",
        ".webm",
        ".mkv",
        ".avi",
        ".wmv",
        ".asf",
        ".flv",
        ".ogv",
    ),
    *(".mpg", ".mpeg", ".mts", ".m2ts"),
    *(".wv1", ".wv2"),  # shorten-compressed SPHERE, found so that it is refused by name
)
_OVERSHOOT_SECONDS = 0.5  # rounded segment times may pass the end of a file; Kaldi allows as much


@dataclass(frozen=True)
class AudioFile:
    path: Path
    start_seconds: float = 0.0
    end_seconds: float | None = None  # None is the end of the file
    channel: int | None = None  # counted from 0; None mixes them all
    raw: RawFormat | None = None

    def __str__(self) -> str:
        details = [] if self.channel is None else [f"channel {self.channel + 1}"]
        if self.end_seconds is not None:
            details.append(f"{self.start_seconds:g}-{self.end_seconds:g} s")
        elif self.start_seconds:
            details.append(f"from {self.start_seconds:g} s")
        return f"{self.path} ({', '.join(details)})" if details else str(self.path)

    def segment(self, start_seconds: float, end_seconds: float) -> "AudioFile":
        """A part of this clip, timed from the clip's own start."""
        end = self.start_seconds + end_seconds
        end = end if self.end_seconds is None else min(end, self.end_seconds)
        return replace(self, start_seconds=self.start_seconds + start_seconds, end_seconds=end)

    def identity(self, digest: FileDigest) -> object:
        raw = self.raw and [self.raw.rate, self.raw.byte_order, self.raw.encoding, self.raw.channels]
        end = None if self.end_seconds is None else float(self.end_seconds)
        return [digest(self.path), float(self.start_seconds), end, self.channel, raw]

    def extent(self) -> Extent:
        with open_sound(self.path, self.raw) as sound:
            first, last = self._frames(sound)
            seconds = None if last == UNKNOWN_FRAMES else (last - first) / sound.samplerate
            return Extent(sound.samplerate, seconds)

    def read(self, rate: int) -> Float32:
        with open_sound(self.path, self.raw) as sound:
            samples = mono_at(self._blocks(sound), sound.samplerate, rate)
            return ordinary_level(samples) if sound.subtype in ("FLOAT", "DOUBLE") else samples

    def _frames(self, sound: Any) -> tuple[int, int]:
        if self.channel is not None and not 0 <= self.channel < sound.channels:
            raise SidlabError(
                f"{self}: no such channel, as the file has {sound.channels}. Correct the number."
            )
        rate, frames = sound.samplerate, sound.frames
        first = round(self.start_seconds * rate)
        last = frames if self.end_seconds is None else round(self.end_seconds * rate)
        if not 0 <= first <= min(last, frames) or last > frames + _OVERSHOOT_SECONDS * rate:
            raise SidlabError(
                f"{self}: outside the file, which lasts {frames / rate:g} s. Correct the times."
            )
        return first, min(last, frames)

    def _blocks(self, sound: Any) -> Iterator[Float32]:
        position, last = self._frames(sound)
        if 0 < position < last:
            sound.seek(position)
        while position < last:
            block = sound.read(min(BLOCK_FRAMES, last - position), "float32", always_2d=True)
            if not len(block):
                if sound.length_is_exact:
                    raise truncated(self.path)
                return
            position += len(block)
            yield block if self.channel is None else block[:, [self.channel]]


def find_audio(folder: Path, suffixes: tuple[str, ...] = AUDIO_SUFFIXES) -> list[Path]:
    """The audio files at any depth, sorted. A folder that links lead to more than once is read once."""
    endings = tuple(map(str.lower, suffixes))
    found: list[Path] = []
    seen: set[tuple[int, int]] = set()
    pending = deque([folder])
    try:
        while pending:
            current = pending.popleft()
            status = current.stat()
            if (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            for entry in sorted(os.scandir(current), key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.name == "__MACOSX":
                    continue
                if entry.is_dir():
                    # Links wait until last, so that a folder goes by its real name where it can.
                    (pending.append if entry.is_symlink() else pending.appendleft)(current / entry.name)
                elif entry.name.lower().endswith(endings):
                    found.append(current / entry.name)
    except OSError as error:
        raise SidlabError(f"Cannot list {error.filename}: {error.strerror}. Check the path.") from error
    return sorted(found, key=lambda path: path.parts)

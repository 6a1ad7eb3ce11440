"""Decoding with FFmpeg, through PyAV, what libsndfile cannot read rightly."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import Any, BinaryIO

import numpy as np

from sidlab.stages.audio.refusals import truncated, undecodable
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

# Playlists and lists of files are left out, so that a file cannot make FFmpeg open anything else.
_STATE_THEIR_LENGTH = ("mov", "matroska", "asf", "flv", "wav", "w64", "caf", "aiff", "wv", "ape", "tta")
_OTHERS = ("ogg", "mp3", "aac", "ac3", "eac3", "amr", "avi", "mpeg", "mpegts", "shn")
_OPTIONS = {"format_whitelist": ",".join(_STATE_THEIR_LENGTH + _OTHERS), "protocol_whitelist": "none"}
_SLACK_SECONDS, _VIDEO_SLACK_SECONDS = 0.15, 1.0  # a last packet need not say how long it lasts
_MOST_BYTES = 8 * 10**9


class DecodedSound:
    """A file's first audio stream, with as much of `soundfile.SoundFile`'s interface as we use."""

    length_is_exact, subtype = True, None

    def __init__(self, path: Path) -> None:
        status = path.stat()
        self._samples, self.samplerate = _decoded(
            path, (status.st_ino, status.st_ctime_ns, status.st_mtime_ns)
        )
        self.frames, self.channels = self._samples.shape
        self._position = 0

    def seek(self, frame: int) -> None:
        self._position = frame

    def read(self, frames: int, dtype: str, always_2d: bool) -> Float32:
        block = np.array(self._samples[self._position : self._position + frames], dtype)
        self._position += len(block)
        return block


@lru_cache(maxsize=4)
def _decoded(path: Path, version: object) -> tuple[Float32, int]:
    """Decoded once, into a nameless file: FFmpeg cannot seek to a sample, and segments are many."""
    import av

    try:
        with path.open("rb") as file, TemporaryFile() as scratch:
            rate, channels = _decode(path, file, scratch)
            if not scratch.tell():
                return np.zeros((0, channels), np.float32), rate
            scratch.flush()
            return np.memmap(scratch, np.float32, "r").reshape(-1, channels), rate
    except av.FFmpegError as error:
        raise undecodable(path, error.strerror) from error
    except OSError as error:
        raise SidlabError(
            f"{path}: cannot be decoded into {gettempdir()} ({error.strerror}). Make room there."
        ) from error


def _decode(path: Path, file: BinaryIO, destination: BinaryIO) -> tuple[int, int]:
    """Write interleaved floats, and give their rate and channel count."""
    import av

    first, to_floats = None, av.AudioResampler("flt")
    with av.open(file, "r", container_options=_OPTIONS) as container:
        if not container.streams.audio:
            raise SidlabError(f"{path}: has no audio track. Leave it out.")
        stated = container.streams.audio[0].cctx.sample_rate
        for frame in _frames(path, container):
            form = frame.sample_rate, frame.layout.nb_channels, frame.format.name
            if form != (first := first or form):
                raise undecodable(path, "its rate or channels change part of the way through")
            for floats in to_floats.resample(frame):
                destination.write(floats.to_ndarray().tobytes())
            if destination.tell() > _MOST_BYTES:
                raise SidlabError(f"{path}: decodes to over {_MOST_BYTES / 1e9:g} GB. Convert it to FLAC.")
    if not (first or stated):
        raise undecodable(path, "it has no frames")
    return first[:2] if first else (stated, 1)


def _frames(path: Path, container: Any) -> Iterator[Any]:
    import av

    audio, kind, end = container.streams.audio[0], container.format.name.split(",")[0], 0.0
    for packet in container.demux():
        if packet.pts is not None:
            end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
        if packet.stream is audio:
            try:
                yield from packet.decode()
            except av.InvalidDataError as error:
                if kind not in ("mp3", "wav"):  # joined MP3s have tags within, and a WAV may end in padding
                    raise truncated(path) from error
    slack = _VIDEO_SLACK_SECONDS if len(container.streams) > 1 else _SLACK_SECONDS
    if kind in _STATE_THEIR_LENGTH and end + slack < (container.duration or 0) / av.time_base:
        raise truncated(path)

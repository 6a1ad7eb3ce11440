"""Opening a sound file, and noticing the damage that libsndfile passes over in silence."""

import mmap
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from sidlab.stages.audio.raw import RAW_SUFFIXES, RawFormat
from sidlab.stages.errors import SidlabError

UNKNOWN_FRAMES = 2**63 - 1  # libsndfile's length for a FLAC that was written to a pipe
_HEAD_BYTES = 4096
_SAMPLED_BYTES = 1 << 16
_TAG_BYTES = 4096  # room for the tags that may follow an MP3's sound
_SLACK_BYTES = 64  # some writers count the header into a chunk's size
# What programs that write to a pipe put where the size belongs: about 2 GiB or 4 GiB.
_PLACEHOLDERS = (range(0x7F00_0000, 0x8001_0000), range(0xFFFF_0000, 0x1_0001_0000))
_LOGGED_SHORTFALL = re.compile(
    r"^ *(?:RIF[FX]|riff|Riff size|FORM|data|SSND|Data Size) *: (\d+) \(should be (\d+)\)", re.MULTILINE
)


class _Sound(soundfile.SoundFile):  # type: ignore[misc]
    length_is_exact = True

    def seekable(self) -> bool:
        """Stops soundfile from seeking after each read, which upsets MP3 and streamed FLAC. `seek` works."""
        return False


def truncated(path: Path) -> SidlabError:
    return SidlabError(f"{path}: truncated or damaged, with less sound than it declares. Copy it again.")


@contextmanager
def open_sound(path: Path, raw: RawFormat | None) -> Iterator[Any]:
    """Give an open `soundfile.SoundFile`. Any failure, then or while it is read, names the file."""
    head = _head(path)
    with ExitStack() as stack:
        try:
            sound = stack.enter_context(_open_raw(path, raw) if raw else _open(path, head, stack))
        except soundfile.LibsndfileError as error:
            raise SidlabError(
                f"{path}: damaged, or not in a format that can be read ({error.error_string.rstrip('.')}). "
                "Copy it again, or convert it to WAV or FLAC."
            ) from error
        if not raw and _is_cut_short(sound, head):
            raise truncated(path)
        guessed = sound.format == "MP3" and not _is_indexed(path, head)
        if guessed and _outlasts_its_guess(path):
            raise SidlabError(
                f"{path}: an MP3 that does not state its length, so only its start can be read. "
                "Convert it to WAV or FLAC."
            )
        sound.length_is_exact = sound.frames != UNKNOWN_FRAMES and not guessed
        try:
            yield sound
        except soundfile.LibsndfileError as error:
            raise truncated(path) from error


def _head(path: Path, offset: int = 0, size: int = _HEAD_BYTES) -> bytes:
    try:
        if not path.is_file():
            problem = "not a file" if path.exists() else "missing"
            raise SidlabError(f"{path}: {problem}. Correct the path, or restore the file.")
        with path.open("rb") as file:
            file.seek(offset)
            head = file.read(size)
    except OSError as error:
        raise SidlabError(
            f"{path}: cannot be read ({error.strerror}). Check the path and its rights."
        ) from error
    if not head and not offset:
        raise SidlabError(f"{path}: empty. Copy it again, or leave it out.")
    return head


def _name(path: Path) -> str | bytes:
    return os.fsencode(path) if os.name == "posix" else str(path)  # a name need not be valid UTF-8


def _open_raw(path: Path, raw: RawFormat) -> _Sound:
    if raw.rate is None:
        raise _rate_unknown(path)
    if raw.encoding == "PCM_16" and _is_swapped(path, raw):
        other = "little" if raw.byte_order == "big" else "big"
        raise SidlabError(
            f"{path}: mere static when read as {raw.byte_order}-endian. "
            f"Set corpus.raw.byte_order={other}, or noise.raw.byte_order={other} for a noise."
        )
    return _Sound(_name(path), "r", raw.rate, raw.channels, raw.encoding, raw.byte_order.upper(), "RAW")


def _is_swapped(path: Path, raw: RawFormat) -> bool:
    """The wrong byte order fills the whole scale with white noise, which would pass every other check."""
    start = _head(path, size=_SAMPLED_BYTES)
    stated = np.frombuffer(start, np.dtype(np.int16).newbyteorder(raw.byte_order), len(start) // 2)
    return len(stated) > 0 and bool(stated.std() > max(0.3 * 2**15, 2 * stated.byteswap().std()))


def _rate_unknown(path: Path) -> SidlabError:
    return SidlabError(
        f"{path}: headerless, so its rate is unknown. Set corpus.raw.rate and corpus.raw.byte_order "
        "(noise.raw for a noise), or convert it to WAV."
    )


def _open(path: Path, head: bytes, stack: ExitStack) -> _Sound:
    if path.suffix.lower() in RAW_SUFFIXES:
        raise _rate_unknown(path)
    if head.startswith(b"NIST_1A") and re.search(rb"sample_coding .*shorten", head):
        names = shlex.join([str(path), f"{path}.wav"])
        raise SidlabError(f"{path}: shorten-compressed SPHERE. Convert it with: sph2pipe -f wav -p {names}")
    if head.startswith(b"RIFF") and (size_at := head.find(b"data\0\0\0\0") + 4) > 4:
        declared_end = 8 + int.from_bytes(head[4:8], "little")
        size = path.stat().st_size
        if size > size_at + 4 and not size_at + 4 < declared_end <= size:
            # A recorder never went back to fill in the size. Mend it in memory, not in the file.
            with path.open("rb") as file:
                view = stack.enter_context(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
            view[size_at : size_at + 4] = (min(size - size_at - 4, 2**32 - 1) & ~1).to_bytes(4, "little")
            return _Sound(view)
    return _Sound(_name(path))


def _is_cut_short(sound: Any, head: bytes) -> bool:
    if sound.format == "NIST":
        count = re.search(rb"sample_count -i (\d+)", head)
        return count is not None and int(count[1]) > sound.frames
    log = sound.extra_info
    if sound.format == "OGG":  # half a page; a missing closing mark alone is common in voice messages
        return "Junk after the last page" in log
    return any(
        int(declared) > int(found) + _SLACK_BYTES
        and not any(int(declared) in sizes for sizes in _PLACEHOLDERS)
        for declared, found in _LOGGED_SHORTFALL.findall(log)
    )


def _is_indexed(path: Path, head: bytes) -> bool:
    """Whether an MP3's first frame states its length. Otherwise the length is a guess from the bit rate."""
    if head.startswith(b"ID3"):
        tag_bytes = sum(byte << shift for byte, shift in zip(head[6:10], (21, 14, 7, 0), strict=False))
        head = _head(path, 10 + tag_bytes)
    return b"Xing" in head[:48] or b"Info" in head[:48]


def _outlasts_its_guess(path: Path) -> bool:
    """libsndfile stops at the length that it guessed, however much of the file is left."""
    with suppress(soundfile.LibsndfileError), path.open("rb") as file, _Sound(file) as sound:
        sound.seek(sound.frames - 1)
        return len(sound.read(1)) == 1 and path.stat().st_size - file.tell() > _TAG_BYTES
    return False

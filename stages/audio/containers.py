"""Opening a sound file with the decoder that reads it rightly, and noticing damage that they pass over."""

import mmap
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from sidlab.stages.audio.ffmpeg import DecodedSound
from sidlab.stages.audio.raw import RAW_SUFFIXES, RawFormat
from sidlab.stages.audio.refusals import truncated, undecodable
from sidlab.stages.errors import SidlabError

UNKNOWN_FRAMES = 2**63 - 1  # libsndfile's length for a FLAC that was written to a pipe
_HEAD_BYTES = 4096
_SAMPLED_BYTES = 1 << 16
_TAG_BYTES = 4096  # room for the tags that may follow an MP3's sound
_OGG_FIRST_PAGE, _OGG_PAGE_BYTES = b"OggS\0\2", 1 << 16
_MALFORMED = 3  # libsndfile's error code for a format that it knows
_WAVS = ("WAV", "WAVEX", "W64")
_MISCOUNTED = ("GSM610", "G721_32", "MPEG_LAYER_III")  # in a WAV, libsndfile cannot count or seek these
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


@contextmanager
def open_sound(path: Path, raw: RawFormat | None) -> Iterator[Any]:
    """Give a `soundfile.SoundFile` or its like. Any failure, then or while it is read, names the file."""
    head = _head(path)
    sound = _open_raw(path, raw) if raw else _open(path, head)
    if sound is None:
        yield DecodedSound(path)
        return
    with sound:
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
    try:
        return _Sound(_name(path), "r", raw.rate, raw.channels, raw.encoding, raw.byte_order.upper(), "RAW")
    except soundfile.LibsndfileError as error:
        raise undecodable(path, error.error_string.rstrip(".")) from error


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


def _open(path: Path, head: bytes) -> _Sound | None:
    """None for a file that is left to FFmpeg."""
    if path.suffix.lower() in RAW_SUFFIXES:
        raise _rate_unknown(path)
    if head.startswith(b"NIST_1A") and re.search(rb"sample_coding .*shorten", head):
        names = shlex.join([str(path), f"{path}.wav"])
        raise SidlabError(f"{path}: shorten-compressed SPHERE. Convert it with: sph2pipe -f wav -p {names}")
    if head.startswith(b"OggS") and _ogg_has_several_streams(path):
        return None
    try:
        sound = _Sound(_name(path))
    except soundfile.LibsndfileError as error:
        if error.code == _MALFORMED:  # FFmpeg would read the start of a truncated CAF and say nothing
            raise undecodable(path, error.error_string.rstrip(".")) from error
        return None
    if _is_cut_short(sound, head):
        sound.close()
        raise truncated(path)
    sound.length_is_exact = sound.frames != UNKNOWN_FRAMES
    if sound.format == "MP3":
        end = _indexed_end(path, head)
        sound.length_is_exact = end is not None
        misread = _outlasts_its_guess(path) if end is None else path.stat().st_size > end + _TAG_BYTES
    elif sound.format == "OGG":
        misread = not sound.length_is_exact  # a long tag hides the last page
    else:  # a WAV has no frames if its recorder never went back to fill in the size
        misread = sound.format in _WAVS and (not sound.frames or sound.subtype in _MISCOUNTED)
    if misread:
        sound.close()
    return None if misread else sound


def _ogg_has_several_streams(path: Path) -> bool:
    """libsndfile would read only the first. Half a page is refused here, as neither decoder minds it."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        start = content.rfind(b"OggS")
        page = content[start : start + _OGG_PAGE_BYTES]
        if len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]]):
            raise truncated(path)
        return content.find(_OGG_FIRST_PAGE, 1) > 0


def _is_cut_short(sound: Any, head: bytes) -> bool:
    if sound.format == "NIST":
        count = re.search(rb"sample_count -i (\d+)", head)
        return count is not None and int(count[1]) > sound.frames
    return any(
        int(declared) > int(found) + _SLACK_BYTES
        and not any(int(declared) in sizes for sizes in _PLACEHOLDERS)
        for declared, found in _LOGGED_SHORTFALL.findall(sound.extra_info)
    )


def _indexed_end(path: Path, head: bytes) -> int | None:
    """The byte where an MP3's first frame says that it ends. Without one, its length is a guess."""
    start = 0
    if head.startswith(b"ID3"):
        start = 10 + sum(byte << shift for byte, shift in zip(head[6:10], (21, 14, 7, 0), strict=False))
        head = _head(path, start)
    index = re.search(rb"(?:Xing|Info)\0\0\0.{5}(.{4})", head[:64], re.DOTALL)
    return start + int.from_bytes(index[1], "big") if index else None


def _outlasts_its_guess(path: Path) -> bool:
    """libsndfile stops at the length that it guessed, however much of the file is left."""
    try:
        with path.open("rb") as file, _Sound(file) as sound:
            sound.seek(sound.frames - 1)
            return len(sound.read(1)) == 1 and path.stat().st_size - file.tell() > _TAG_BYTES
    except soundfile.LibsndfileError:
        return True  # only its name made it an MP3

"""The commands in a wav.scp that merely decode a file. They are understood, never run."""

import getopt
import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from sidlab.stages.audio.clip import FileDigest
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Recording
from sidlab.stages.audio.samples import Extent
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

# Options that leave the sound as it is, but for its rate and channels. Values are patterns.
_RATE = r"[1-9]\d{0,5}(\.\d+)?k?"
_SOX_INPUT = {"-t": "wav|flac|sph|nist|mp3|ogg", "-q": None, "-D": None, "-R": None, "-V0": None, "-V1": None}
_SOX_OUTPUT = {"-t": "wav", "-b": "16|24|32", "-e": "signed(-integer)?", "-c": "1", "-r": _RATE}
_FFMPEG_INPUT = {"-v": r"\w+", "-loglevel": r"\w+", "-nostdin": None, "-hide_banner": None, "-y": None}
_FFMPEG_OUTPUT = {
    **_FFMPEG_INPUT,
    **dict.fromkeys(["-acodec", "-c:a"], "pcm_s(16|24|32)le"),
    **{"-f": "wav", "-ac": "1", "-ar": _RATE, "-ab": "16", "-vn": None},
}


@dataclass(frozen=True)
class Source:
    name: str
    channel: int | None = None  # counted from 0
    rate: int | None = None


@dataclass(frozen=True)
class Resampled(AudioFile):
    """A file that its command resamples. It holds no wider a band than the command would give."""

    rate: int = 0

    def extent(self) -> Extent:
        original = super().extent()
        return Extent(min(original.rate, self.rate), original.seconds)

    def read(self, rate: int) -> Float32:
        return Recording(super().read(min(rate, self.rate)), min(rate, self.rate)).read(rate)

    def identity(self, digest: FileDigest) -> object:
        return [super().identity(digest), self.rate]


def piped_source(command: str) -> Source:
    plain = re.sub(r"\s2>\s*/dev/null\s*$", "", command.removesuffix("|"))
    try:
        program, *arguments = shlex.split(plain)
        source = _DECODERS[PurePath(program).name](arguments)
        if not re.search(r"[|;<>`$]", plain) and source.name != "-":
            return source
    except (ValueError, LookupError, getopt.GetoptError):
        pass
    raise SidlabError(
        f"the command `{command}` is not run; only plain {', '.join(_DECODERS)} are understood. "
        "Save its output as a file, and list that."
    )


def _cat(arguments: list[str]) -> Source:
    _, (name,) = getopt.gnu_getopt(arguments, "")
    return Source(name)


def _flac(arguments: list[str]) -> Source:
    _, (name,) = getopt.gnu_getopt(
        arguments, "cdsf", ["stdout", "decode", "silent", "totally-silent", "force"]
    )
    return Source(name)


def _sph2pipe(arguments: list[str]) -> Source:
    options, (name,) = getopt.gnu_getopt(arguments, "f:pc:")
    return Source(name, {None: None, "1": 0, "2": 1}[dict(options).get("-c")])


def _sox(arguments: list[str]) -> Source:
    _, (name, *rest) = _leading(arguments, _SOX_INPUT)
    options, (output, *rest) = _leading(rest, _SOX_OUTPUT)
    effects, rest = _leading(rest, {"remix": r"[1-9]\d*", "rate": _RATE, "channels": "1"})
    if output != "-" or rest or list(effects)[:2] == ["channels", "remix"]:
        raise ValueError(arguments)
    channel = int(effects["remix"]) - 1 if "remix" in effects else None
    return Source(name, channel, _lowest_rate(options.get("-r"), effects.get("rate")))


def _ffmpeg(arguments: list[str]) -> Source:
    _, (flag, name, *rest) = _leading(arguments, _FFMPEG_INPUT)
    options, (output,) = _leading(rest, _FFMPEG_OUTPUT)
    if flag != "-i" or output not in ("-", "pipe:", "pipe:1"):
        raise ValueError(arguments)
    return Source(name, rate=_lowest_rate(options.get("-ar")))


def _leading(arguments: list[str], allowed: Mapping[str, str | None]) -> tuple[dict[str, str], list[str]]:
    """The allowed options that come first, and what follows them. To these programs, order matters."""
    options, rest = {}, list(arguments)
    while rest and rest[0] in allowed and rest[0] not in options:
        pattern = allowed[option := rest.pop(0)]
        options[option] = rest.pop(0) if pattern else ""
        if pattern and not re.fullmatch(pattern, options[option]):
            raise ValueError(option)
    return options, rest


def _lowest_rate(*rates: str | None) -> int | None:
    return min((round(float(rate.replace("k", "e3"))) for rate in rates if rate), default=None)


_DECODERS: dict[str, Callable[[list[str]], Source]] = {
    "sph2pipe": _sph2pipe,
    "flac": _flac,
    "sox": _sox,
    "ffmpeg": _ffmpeg,
    "cat": _cat,
}

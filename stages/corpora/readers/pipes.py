"""The commands in a wav.scp that merely decode a file. They are understood, never run."""

import getopt
import re
import shlex
from pathlib import PurePath

from sidlab.stages.errors import SidlabError

# Options that leave the sound as it is, in getopt's notation.
_DECODERS: dict[str, tuple[str, list[str]]] = {
    "sph2pipe": ("f:pc:", []),
    "flac": ("cdsf", ["stdout", "decode", "silent", "totally-silent", "force"]),
}


def piped_file(command: str) -> tuple[str, int | None]:
    """The file that a plain sph2pipe or flac command decodes, and its channel counted from 0."""
    try:
        program, *arguments = shlex.split(command.removesuffix("|"))
        program = PurePath(program).name
        options, (name,) = getopt.gnu_getopt(arguments, *_DECODERS[program])
        channel = {None: None, "1": 0, "2": 1}[dict(options).get("-c") or None]
        if not re.search(r"[|;<>`$]", command.removesuffix("|")):
            return name, channel
    except (ValueError, KeyError, getopt.GetoptError):
        pass
    raise SidlabError(
        f"the command `{command}` is not run; only plain sph2pipe and flac are understood. "
        "Save its output as a file, and list that."
    )

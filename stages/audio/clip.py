"""What every source of sound offers."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from sidlab.stages.types import Float32

FileDigest = Callable[[Path], str]


class Clip(Protocol):
    """A stretch of sound that is read on demand. `str(clip)` names it in messages."""

    def read(self, rate: int) -> Float32:
        """Mono samples at `rate`, with full scale at 1."""

    def identity(self, digest: FileDigest) -> object:
        """A JSON value that changes with the sound and holds no path."""

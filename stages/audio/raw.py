"""Headerless PCM, whose format only the user can state."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sidlab.stages.types import Count

RAW_SUFFIXES = (".raw", ".pcm")


@dataclass(frozen=True)
class RawFormat:
    rate: Count | None = None  # None until the user states it: a guess would be silently wrong
    byte_order: Literal["little", "big"] = "little"
    encoding: Literal["PCM_16", "PCM_24", "PCM_32", "PCM_S8", "PCM_U8", "FLOAT", "ULAW", "ALAW"] = "PCM_16"
    channels: Count = 1
    suffixes: tuple[str, ...] = RAW_SUFFIXES  # which of a corpus's files are headerless

    def __post_init__(self) -> None:
        object.__setattr__(self, "suffixes", tuple(self.suffixes))  # config gives a list; clips must hash

    def of(self, path: Path) -> "RawFormat | None":
        """This format if the file's name marks it as headerless."""
        return self if path.name.lower().endswith(tuple(map(str.lower, self.suffixes))) else None

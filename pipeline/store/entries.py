"""The store: one archive for each entry, under a name that holds its stage and its key."""

import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from sidlab.pipeline.store import archive

if TYPE_CHECKING:
    from sidlab.stages.types import Arrays

_ENTRY = re.compile(r"[a-z]+-[0-9a-f]{64}")


class Store:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root or Path(os.environ.get("SIDLAB_CACHE") or ".sidlab/store").expanduser().absolute()

    def path(self, name: str) -> Path:
        return self.root / "entries" / f"{name}.npz"

    def names(self) -> list[str]:
        return _entries_in(self.root / "entries")

    def holds(self, name: str) -> bool:
        return self.path(name).exists()

    def is_sound(self, name: str) -> bool:
        return archive.is_sound(self.path(name), name)

    def read(self, name: str) -> "Arrays | None":
        """None for an entry that is missing or damaged."""
        try:
            arrays = archive.read(self.path(name), name)
        except archive.DAMAGE:
            return None
        self._mark_used(name)
        return arrays

    def write(self, name: str, arrays: "Arrays") -> None:
        archive.write(self.path(name), arrays, name)
        self.path(name).chmod(0o444)  # result folders link to it

    def discard_if_damaged(self, name: str) -> bool:
        with self.locked([name]):
            if damaged := self.holds(name) and not self.is_sound(name):
                archive.remove(self.path(name))
        return damaged

    @contextmanager
    def locked(self, names: Iterable[str], wait: bool = True) -> Iterator[None]:
        """Locks are taken in order, and end with their process. Without `wait`, raises filelock's Timeout."""
        with ExitStack() as locks:
            for name in sorted(names):
                locks.enter_context(FileLock(self.root / "locks" / f"{name}.lock", blocking=wait))
            yield

    def export(self, name: str, destination: Path) -> bool:
        """Link an entry to a new place, if it is there and sound."""
        if sound := self.is_sound(name):
            self._mark_used(name)
            link(self.path(name), destination)
        return sound

    def adopt(self, folder: Path) -> None:
        """Take in the exported entries that the store lacks, such as those that `dvc pull` brought."""
        for name in _entries_in(folder):
            if not self.holds(name) and archive.is_sound(folder / f"{name}.npz", name):
                with self.locked([name]):
                    link(folder / f"{name}.npz", self.path(name))

    def _mark_used(self, name: str) -> None:
        """Pruning by age reads the access time, which file systems seldom keep up themselves."""
        with suppress(OSError):
            os.utime(self.path(name), ns=(time.time_ns(), self.path(name).stat().st_mtime_ns))


def is_entry(name: str) -> bool:
    return bool(_ENTRY.fullmatch(name))


def _entries_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.npz") if is_entry(path.stem))


def link(source: Path, destination: Path) -> None:
    """A hard link, or else a copy."""
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.hardlink_to(source.resolve())
    except OSError:  # another file system, or one without links
        with archive.replacing(destination) as copy, source.open("rb") as original:
            shutil.copyfileobj(original, copy)

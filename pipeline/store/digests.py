"""The content of audio files, remembered by their size, times and inode."""

import hashlib
import json
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sidlab.pipeline.store.archive import replacing
from sidlab.pipeline.store.entries import Store
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import thread_map

Stamp = list[int]

_SETTLING_NS = 2 * 10**9  # a coarse clock may give a second edit the same time as the first
_UNREADABLE = "unreadable"  # the corpus check names such files


class Digests:
    def __init__(self, store: Store) -> None:
        self._store, self._file = store, store.root / "digests.json"
        self._known = self._remembered()
        self._seen: dict[Path, tuple[Stamp, str]] = {}

    def __call__(self, path: Path) -> str:
        if path not in self._seen:
            self.learn([path])
        return self._seen[path][1]

    def unknown(self, paths: Iterable[Path]) -> list[Path]:
        """The files that would have to be read."""
        unknown = []
        for path in dict.fromkeys(paths):
            if path not in self._seen:
                *stamp, digest = self._known.get(_place(path), [None])
                if digest and stamp == _stamp(path):
                    self._seen[path] = stamp, digest
                else:
                    unknown.append(path)
        return unknown

    def learn(self, paths: Iterable[Path]) -> None:
        settled = time.time_ns() - _SETTLING_NS
        new = self.unknown(paths)
        self._seen.update(zip(new, thread_map(_measure, new, "hashing audio"), strict=True))
        lasting = {
            _place(path): [*stamp, digest]
            for path in new
            for stamp, digest in [self._seen[path]]
            if digest != _UNREADABLE and stamp[0] < settled
        }
        if lasting:
            with self._store.locked(["digests"]), replacing(self._file) as file:
                file.write(json.dumps(self._remembered() | lasting).encode())

    def require_unchanged(self) -> None:
        """Or results of the new audio would be filed under the old."""
        for path, (stamp, digest) in self._seen.items():
            if _stamp(path) != stamp and _measure(path)[1] != digest:
                raise SidlabError(f"{path} changed during the run. Run again.")

    def _remembered(self) -> dict[str, list[Any]]:
        try:
            return dict(json.loads(self._file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


def _place(path: Path) -> str:
    return os.path.abspath(path)  # noqa: PTH100  (pathlib takes several times as long)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino]


def _measure(path: Path) -> tuple[Stamp, str]:
    stamp = _stamp(path)
    try:
        if path.is_file():
            with path.open("rb") as file:
                return stamp, hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return stamp, _UNREADABLE

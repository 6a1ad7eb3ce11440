"""Replacing sidlab's files in a folder that may hold the user's too."""

import filecmp
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sidlab.pipeline.store.archive import remove, remove_folder
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of

UNFINISHED = ".unfinished"  # stands while old and new files are mixed, and lists both
_NEW = ".sidlab-new"


def is_unused(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and {path.name for path in folder.iterdir()} <= {_NEW})


@contextmanager
def replacing_files(folder: Path, earlier: set[str]) -> Iterator[Path]:
    """Give an empty folder to fill. Only when it is full do its files take the place of the earlier ones."""
    new = folder / _NEW
    remove_folder(new)  # left by a process that was killed
    new.mkdir(parents=True)
    try:
        yield new
        _move_in(new, folder, earlier | _half_replaced(folder))
    finally:
        remove_folder(new)


def _half_replaced(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / UNFINISHED).read_bytes()))
    except (OSError, ValueError, TypeError):
        return set()


def _move_in(new: Path, folder: Path, earlier: set[str]) -> None:
    names = {path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file()}
    if taken := sorted({str(path) for name in names for path in _in_the_way(name, new, folder, earlier)}):
        raise SidlabError(
            f"The results would replace what sidlab did not write: {some_of(taken)}. "
            "Move or rename that, and run again. Finished work is kept."
        )
    (new / UNFINISHED).write_text(json.dumps(sorted(earlier | names)))
    (new / UNFINISHED).replace(folder / UNFINISHED)
    for name in earlier - names:
        _remove_within(folder, folder / name)
    for name in sorted(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not os.access(folder / name, os.W_OK):
            remove(folder / name)
        shutil.move(new / name, folder / name)
    (folder / UNFINISHED).unlink()


def _in_the_way(name: str, new: Path, folder: Path, earlier: set[str]) -> Iterator[Path]:
    yield from (folder / parent for parent in Path(name).parents if (folder / parent).is_file())
    path = folder / name
    if path.is_dir() or (path.exists() and name not in earlier and not filecmp.cmp(path, new / name, False)):
        yield path


def _remove_within(folder: Path, path: Path) -> None:
    """A list of files is only text, and may lead anywhere."""
    if path.is_file() and path.parent.resolve().is_relative_to(folder.resolve()):
        remove(path)
        with suppress(OSError):
            path.parent.rmdir()  # if that was its last file

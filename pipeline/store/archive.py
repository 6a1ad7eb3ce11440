"""Arrays in an .npz file: checksummed, free of pickles, the same bytes each time, and replaced atomically."""

import os
import shutil
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sidlab.stages.errors import SidlabError

if TYPE_CHECKING:
    from sidlab.stages.types import Arrays

# What reading raises for a damaged or missing file.
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, SyntaxError, zipfile.BadZipFile)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The caller holds a lock on the path, so one name serves for the unfinished file and none pile up."""
    unfinished = unfinished_name(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        remove(unfinished)
        with unfinished.open("wb") as file:
            if path.exists():
                shutil.copymode(path, unfinished)
            yield file
        unfinished.replace(path)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        if unfinished.exists():
            remove(unfinished)


def remove(path: Path) -> None:
    """Entries are read-only, and Windows deletes no such file."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        path.chmod(path.stat().st_mode | stat.S_IWRITE)
        path.unlink()


def remove_folder(folder: Path) -> None:
    if folder.exists():
        for path in [path for path in folder.rglob("*") if not path.is_dir()]:
            remove(path)
        shutil.rmtree(folder)


def unfinished_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.unfinished")


def unwritable(path: Path, error: OSError) -> SidlabError:
    return SidlabError(
        f"Cannot write {path}: {error.strerror}. Free some space (sidlab cache prune) or choose another "
        "place (SIDLAB_CACHE holds the store), and run again. Finished work is kept."
    )


def write(path: Path, arrays: "Arrays", label: str, durable: bool = False) -> None:
    """The label is the zip's comment, which a file saved again by other means loses."""
    import numpy as np

    with replacing(path) as file:
        with zipfile.ZipFile(file, "w") as archive:
            archive.comment = f"{label} {len(arrays)}".encode()
            for name, array in arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def read(path: Path, label: str) -> "Arrays":
    import numpy as np

    arrays = {}
    with _opened(path, label) as archive:
        for name in archive.namelist():
            _verify(archive, name)  # before NumPy believes a header
            with archive.open(name) as member:
                arrays[name.removesuffix(".npy")] = np.lib.format.read_array(member, allow_pickle=False)
    return arrays


def is_sound(path: Path, label: str) -> bool:
    try:
        with _opened(path, label) as archive:
            for name in archive.namelist():
                _verify(archive, name)
    except DAMAGE:
        return False
    return True


def _verify(archive: zipfile.ZipFile, name: str) -> None:
    with archive.open(name) as member:
        while member.read(1 << 20):  # the checksum is compared at the end
            pass


@contextmanager
def _opened(path: Path, label: str) -> Iterator[zipfile.ZipFile]:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if archive.comment != f"{label} {len(members)}".encode() or any(m.compress_type for m in members):
            raise ValueError("it is not the file that sidlab wrote")
        yield archive

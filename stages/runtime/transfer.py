"""Downloading one file or archive, so that it appears whole or not at all."""

import gzip
import shutil
import tarfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from sidlab.stages.runtime.catalogue import Download
from sidlab.stages.runtime.progress import progress, say

_CHUNK_BYTES = 1 << 18
_PATIENCE_SECONDS = 30

FAILURES = (OSError, ValueError, EOFError, tarfile.TarError, zlib.error)


class _Bar:
    """Our progress bar in the shape that pooch drives, which is tqdm's."""

    def __init__(self, label: str, stack: ExitStack) -> None:
        self.total = 0  # pooch sets it from the server's answer
        self._label, self._stack = label, stack
        self._advance: Callable[[int], None] | None = None

    def update(self, amount: int) -> None:
        self._advance = self._advance or self._stack.enter_context(progress(self._label, self.total))
        self._advance(amount)

    def reset(self) -> None:
        """Pooch resets the bar only to fill it again at once."""

    def close(self) -> None:
        self._stack.close()


def transfer(download: Download, root: Path) -> None:
    """Put `download` at its path under `root`, unless another process has."""
    from filelock import FileLock

    path = Path(download.path)
    top = path.parts[0]
    scratch = root / f".{top}.partial"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / f".{top}.lock"):
        if (root / path).exists():
            return
        shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
        try:
            say(f"Downloading {download.url} ({download.size / 1e6:.1f} MB) to {root / path}")
            arrived = _retrieve(download, scratch)
            (root / path).parent.mkdir(exist_ok=True)
            if download.archive:
                say("Unpacking")
                _unpack(arrived, path, scratch)
                arrived = scratch / path
                _move_siblings(path, scratch, root)
            arrived.rename(root / path)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _retrieve(download: Download, scratch: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    with ExitStack() as stack:
        bar = _Bar("download", stack)
        downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=_CHUNK_BYTES, timeout=_PATIENCE_SECONDS)
        return Path(
            pooch.retrieve(download.url, download.sha256, ".download", scratch, downloader=downloader)
        )


def _move_siblings(path: Path, scratch: Path, root: Path) -> None:
    """Such as LibriSpeech's SPEAKERS.TXT, which lies beside the subset. The user's own copies stay."""
    for sibling in (scratch / path).parent.iterdir():
        target = root / path.parent / sibling.name
        if sibling.name not in (path.name, ".download") and not target.exists():
            sibling.rename(target)


def _unpack(archive: Path, member: Path, scratch: Path) -> None:
    """Write plain files only. tarfile's own safety filter is missing before Python 3.11.4."""
    with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
        for entry in tar:
            name = Path(entry.name)
            if name.anchor or ".." in name.parts or not (entry.isfile() or entry.isdir()):
                raise ValueError(f"the archive holds an unsafe entry, {entry.name}")
            if name.parts[:1] == member.parts[:1] and (content := tar.extractfile(entry)):
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                with (scratch / name).open("wb") as file:
                    shutil.copyfileobj(content, file)
        while stream.read(_CHUNK_BYTES):  # gzip verifies its checksum only at the very end
            pass
    if not (scratch / member).is_dir():
        raise ValueError(f"the archive holds no folder {member}")


def cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server cannot be reached, so this machine may be offline"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was interrupted"
    if isinstance(error, EOFError | gzip.BadGzipFile | tarfile.TarError | zlib.error):
        return "what arrived is damaged, or is not an archive"
    if "does not match the known hash" in str(error):
        return "the SHA-256 of what arrived does not match"
    return str(error).rstrip(".")

"""Fetching a corpus's archive, so that its folder appears whole or not at all."""

import gzip
import shutil
import tarfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import progress, say

_CHUNK_BYTES = 1 << 18
_PATIENCE_SECONDS = 30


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


def download_folder(url: str, sha256: str | None, member: str, folder: Path) -> None:
    """Make `folder` from the folder `member` of the .tar.gz at `url`, unless another process has."""
    from filelock import FileLock

    by_hand = f"unpack the archive yourself so that its {member}/ is {folder}, or set corpus.path to a copy"
    scratch = folder.with_name(f".{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if folder.exists():
                return
            shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
            try:
                say(f"Downloading {url} into {folder}")
                archive = _fetch(url, sha256, scratch)
                say("Unpacking")
                _unpack(archive, member, scratch)
                (scratch / member).rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except (OSError, ValueError, EOFError, tarfile.TarError, zlib.error) as error:
        raise SidlabError(f"Cannot fetch {url}: {_cause(error)}. Try again, {by_hand}.") from error


def _fetch(url: str, sha256: str | None, scratch: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    with ExitStack() as stack:
        bar = _Bar("download", stack)
        downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=_CHUNK_BYTES, timeout=_PATIENCE_SECONDS)
        return Path(pooch.retrieve(url, sha256, fname="archive", path=scratch, downloader=downloader))


def _unpack(archive: Path, member: str, scratch: Path) -> None:
    """Write plain files only. tarfile's own safety filter is missing before Python 3.11.4."""
    with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
        for entry in tar:
            name = Path(entry.name)
            if name.anchor or ".." in name.parts or not (entry.isfile() or entry.isdir()):
                raise ValueError(f"the archive holds an unsafe entry, {entry.name}")
            if name.parts[:1] == (member,) and (content := tar.extractfile(entry)):
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                with (scratch / name).open("wb") as file:
                    shutil.copyfileobj(content, file)
        while stream.read(_CHUNK_BYTES):  # gzip verifies its checksum only at the very end
            pass
    if not (scratch / member).is_dir():
        raise ValueError(f"the archive holds no folder {member}")


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server cannot be reached, so this machine may be offline"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was interrupted"
    if isinstance(error, EOFError | gzip.BadGzipFile | tarfile.TarError | zlib.error):
        return "what arrived is damaged, or is not an archive"
    return str(error).rstrip(".")

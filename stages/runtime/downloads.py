"""Corpora, noises, responses and the pretrained network, downloaded when first needed.

With SIDLAB_MIRROR set to a base address, no other server is asked. A mirror is laid out like the data
folder, with an archive as its path plus .tar.gz: ambient/car.mp3, LibriSpeech/test-clean.tar.gz.
Tests set it to a loopback address, to be sure that nothing comes from outside.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.catalogue import Download, catalogue
from sidlab.stages.runtime.locations import data_folder, user_folder
from sidlab.stages.runtime.transfer import FAILURES, cause, transfer


def fetch(names: Sequence[str]) -> list[Path]:
    """Where each of these is, once downloaded. No names means all."""
    for name in names:
        _downloads(name)  # a misspelt name is refused before any wait
    return [fetched(name) for name in dict.fromkeys(names or catalogue())]


def fetched(name: str, url: str | None = None, sha256: str | None = None) -> Path:
    """The file or folder of this name. What is in place is not checked, and what is missing is downloaded.

    `url` and `sha256` replace the catalogue's. Another address is checked only against a sum given with it.
    """
    downloads = _downloads(name)
    first = Path(downloads[0].path)
    root = data_folder()
    if name == "campplus" and not (root / first).exists():
        root = user_folder()  # a model file needs it in whatever folder it is opened
    missing = [each for each in downloads if not (root / each.path).exists()]
    for index, download in enumerate(missing):
        source = _source(download, url, sha256)
        try:
            transfer(source, root)
        except FAILURES as error:
            remedy = _by_hand(missing[index:], root)
            raise SidlabError(f"Cannot fetch {source.url}: {cause(error)}. Try again, {remedy}") from error
    return root / (first if len(downloads) == 1 else first.parent)


def _downloads(name: str) -> tuple[Download, ...]:
    if name not in catalogue():
        raise SidlabError(f"There is no download called {name!r}. Choose from {', '.join(catalogue())}.")
    return catalogue()[name]


def _source(download: Download, url: str | None, sha256: str | None) -> Download:
    if url not in (None, download.url):
        return replace(download, url=str(url), sha256=sha256)
    if mirror := os.environ.get("SIDLAB_MIRROR"):
        suffix = ".tar.gz" if download.archive else ""
        download = replace(download, url=f"{mirror.rstrip('/')}/{download.path}{suffix}")
    return replace(download, sha256=sha256 or download.sha256)


def _by_hand(missing: Sequence[Download], root: Path) -> str:
    first = missing[0]
    if first.archive:
        return (
            f"or download {first.url} and unpack the archive yourself so that its {first.path}/ is "
            f"{root.absolute() / first.path}, or set corpus.path to a copy."
        )
    lines = [f"{each.url} as {root.absolute() / each.path}" for each in missing]
    return "\n  ".join(["or download by hand and save:", *lines])

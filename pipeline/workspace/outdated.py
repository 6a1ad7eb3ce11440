"""With the dvc.yaml of release 0.1.0, DVC empties a result folder before the report stage.

So the plan stage links the folder's files aside, and the report stage puts them back before it writes.
"""

import shutil
from pathlib import Path

from sidlab.pipeline.store.archive import remove_folder
from sidlab.pipeline.store.entries import link
from sidlab.pipeline.workspace.params import ARTIFACTS
from sidlab.stages.runtime.progress import say

_KEPT = ARTIFACTS / "kept"


def protect(folders: list[Path]) -> None:
    for folder in folders:
        restore(folder)  # the last report stage may have been stopped
    definition = Path("dvc.yaml")
    if definition.exists() and b"persist" not in definition.read_bytes():
        say("Note: dvc.yaml is from an earlier sidlab. To bring it up to date: sidlab init . --update")
        for folder in folders:
            _link_missing(folder, _KEPT / folder)


def restore(folder: Path) -> None:
    if folder.exists() and not (folder / "provenance.json").exists():
        _link_missing(_KEPT / folder, folder)
    remove_folder(_KEPT / folder)


def _link_missing(source: Path, destination: Path) -> None:
    def link_one(old: str, new: str) -> None:
        if not Path(new).exists():
            link(Path(old), Path(new))

    if source.is_dir():
        shutil.copytree(
            source, destination, copy_function=link_one, ignore_dangling_symlinks=True, dirs_exist_ok=True
        )

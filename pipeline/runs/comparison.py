"""`sidlab compare`: finding the two sides in folders, in git or in an outside score matrix."""

import os
import subprocess
from pathlib import Path, PurePosixPath

import numpy as np

from sidlab.pipeline.runs.replacement import UNFINISHED
from sidlab.pipeline.store.archive import DAMAGE
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.results import Trials
from sidlab.stages.reporting import verification_csv
from sidlab.stages.reporting.compare import compare, outside_results

Files = dict[str, bytes]
Side = dict[str, Files]  # result folders, by their paths

_TABLES = ("speakers.csv", verification_csv.FILE)  # a result folder has one of them
_COMPARED = (*_TABLES, "config.yaml", "provenance.json", "open_set.csv")


def compare_sides(a: str, b: str) -> str:
    first, second = _side(a, b), _side(b, a)
    if len(first) == len(second) == 1 and not (_is_revision(a) and _is_revision(b)):
        return compare(first.popitem()[1], second.popitem()[1], (a, b))
    first, second = _aligned(first, a, b), _aligned(second, b, a)
    shared = sorted(first.keys() & second.keys())
    if not shared:
        raise SidlabError(
            f"{a} and {b} have no result folder in common. Name one in each, as in HEAD:results/demo/mce."
        )
    changed = [path for path in shared if first[path] != second[path]]
    sections = [compare(first[path], second[path], (f"{a}: {path}", f"{b}: {path}")) for path in changed]
    notes = {
        "Unchanged": [path for path in shared if path not in changed],
        f"Only in {a}": sorted(first.keys() - shared) if _is_revision(a) == _is_revision(b) else [],
        f"Only in {b}": sorted(second.keys() - shared) if _is_revision(a) == _is_revision(b) else [],
    }
    return "\n".join(
        [*sections, *(f"{label}: {', '.join(paths)}\n" for label, paths in notes.items() if paths)]
    )


def _is_revision(name: str) -> bool:
    return not Path(name).exists()


def _aligned(side: Side, name: str, other: str) -> Side:
    """Against a whole revision, a folder's results go by their paths from here, as git's do."""
    if _is_revision(name) or not _is_revision(other) or ":" in other:
        return side
    return {Path(os.path.relpath(Path(name, path))).as_posix(): files for path, files in side.items()}


def _side(name: str, other: str) -> Side:
    path = Path(name)
    if path.is_file():
        return {".": outside_results(path, _trials(Path(other)))}
    side = _in_folder(path) if path.is_dir() else _in_git(name)
    if not side:
        raise SidlabError(f"{name} holds no results. Name a folder that sidlab run or dvc repro wrote.")
    return side


def _require_finished(folder: Path) -> None:
    if (folder / UNFINISHED).exists():
        raise SidlabError(f"{folder} is unfinished: a run is writing it, or was stopped. Run it again.")


def _in_folder(root: Path) -> Side:
    for mark in root.rglob(UNFINISHED):
        _require_finished(mark.parent)
    found = sorted({path.parent for name in _TABLES for path in root.rglob(name)})
    folders = [root] if root in found else found
    return {
        folder.relative_to(root).as_posix(): {
            name: (folder / name).read_bytes() for name in _COMPARED if (folder / name).exists()
        }
        for folder in folders
    }


def _in_git(name: str) -> Side:
    """REVISION, or REVISION:FOLDER."""

    def git(*arguments: str) -> bytes:
        try:
            return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            raise SidlabError(
                f"{name} is neither a folder, a file nor a git revision. Check the name."
            ) from error

    revision, _, folder = name.partition(":")
    tree = git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}").decode().strip()
    side: Side = {}
    for line in git("ls-tree", "-rz", tree, "--", folder or "results").decode().split("\0")[:-1]:
        details, _, file = line.partition("\t")
        if (path := PurePosixPath(file)).name == UNFINISHED:
            raise SidlabError(
                f"{path.parent} was unfinished when {revision} was committed. Name another revision."
            )
        if path.name in _COMPARED and path.parent.name != "scores":
            where = str(path.parent.relative_to(folder or "."))
            side.setdefault(where, {})[path.name] = git("cat-file", "blob", details.split()[2])
    return {where: files for where, files in side.items() if files.keys() & _TABLES}


def _trials(folder: Path) -> Trials:
    _require_finished(folder)
    if (folder / verification_csv.FILE).exists():
        raise SidlabError(
            f"{folder} is the result of a trial list. To compare a score file with it, run it again "
            "with +report.outside.NAME=FILE, which computes only the report."
        )
    try:
        with np.load(next(folder.glob("scores/*/*.npz")), allow_pickle=False) as stored:
            speakers, tests, spoken_by = (
                tuple(stored[key].tolist()) for key in ("speakers", "utterances", "spoken_by")
            )
    except (StopIteration, KeyError, *DAMAGE) as error:
        raise SidlabError(
            f"A score matrix is compared with a result folder that has its scores/, and {folder} is none. "
            "Run that experiment again, or dvc pull it."
        ) from error
    return Trials(speakers, tests, spoken_by, {})

"""Which folders of a tree are speakers, and which are roles or subsets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sidlab.stages.corpora.manifest import Role
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of

Names = tuple[str, ...]  # a file's path from the root

_ROLES: dict[str, Role] = {
    **dict.fromkeys(["train", "training", "enrol", "enroll", "enrolment", "enrollment"], "enroll"),
    **dict.fromkeys(["dev", "development", "val", "valid", "validate", "validation"], "validate"),
    **dict.fromkeys(["test", "testing", "eval", "evaluation"], "test"),
    "background": "background",
}
_ROLE_FOLDERS = "folders named for roles"
_ALSO_PEOPLE = ("Dev", "Val")
_VOXCELEB_SPEAKER = re.compile(r"id\d{5}")
_SUBSET = re.compile(r"(.*[-_])?(train|dev|test|eval)([-_].*)?|vox(celeb)?\d.*|wav|aac", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """By default, SPEAKER/..."""

    role_depth: int | None = None  # 0 for train/NAME/, and 1 for NAME/train/
    subsets: int = 0  # how many folders lie above the speaker's
    voxceleb: bool = False  # .../SPEAKER/VIDEO/FILE, at any depth

    def speaker_depth(self, names: Names) -> int:
        return len(names) - 3 if self.voxceleb else self.subsets

    def inside_speaker(self, names: Names) -> Names:
        return names[max(self.speaker_depth(names), self.role_depth or 0) + 1 :]

    def role(self, names: Names) -> Role | None:
        return None if self.role_depth is None else _role(names, self.role_depth)


def layout_of(root: Path, files: list[Names]) -> Layout:
    """Refuses a tree that is only partly of one layout, since any guess could enrol on tests."""
    if any(len(names) > 3 and _is_voxceleb(names) for names in files):
        return _voxceleb(root, files)
    for depth in 0, 1:
        roles = {_role(names, depth) for names in files}
        if None not in roles and ("test" in roles or len(roles) > 1):
            return Layout(role_depth=depth, subsets=1 - depth)
    if len({names[0] for names in files}) == 1 and all(_role(names, 0) for names in files):
        return Layout(subsets=1)  # train/NAME/ alone
    _refuse_partial_roles(root, files)
    _refuse_subsets(root, files)
    return Layout()


def _voxceleb(root: Path, files: list[Names]) -> Layout:
    """Its dev/ and test/ hold different speakers, and are pooled. Folders that share speakers are roles."""
    _require_all(root, files, "VoxCeleb's speakers", _is_voxceleb)
    speakers = {names[-3] for names in files}
    for depth in range(min(map(len, files)) - 3):
        if len({(_role(names, depth), names[-3]) for names in files}) > len(speakers):
            _require_all(root, files, _ROLE_FOLDERS, partial(_role, depth=depth))
            return Layout(role_depth=depth, voxceleb=True)
    return Layout(voxceleb=True)


def _refuse_partial_roles(root: Path, files: list[Names]) -> None:
    for depth in 0, 1:
        roles = {_role(names, depth) for names in files if names[depth] not in _ALSO_PEOPLE} - {None}
        if roles and (depth == 0 or "test" in roles or len(roles) > 1):  # a session may be on a train
            _require_all(root, files, _ROLE_FOLDERS, partial(_role, depth=depth))


def _refuse_subsets(root: Path, files: list[Names]) -> None:
    files = [names for names in files if names[0] not in _ALSO_PEOPLE]
    named_for_roles = {names[0] for names in files if names[0].lower() in _ROLES}
    if len(named_for_roles) > 1 or any(len(names) > 3 and _SUBSET.fullmatch(names[0]) for names in files):
        raise SidlabError(
            f"{root}: the folders {_top_folders(files)} would be taken for speakers, but look like subsets. "
            "Set corpus.path to the folder that holds a folder for each speaker. "
            "If these are speakers, set corpus.roles=false."
        )


def _role(names: Names, depth: int) -> Role | None:
    return _ROLES.get(names[depth].lower()) if len(names) > 2 else None


def _is_voxceleb(names: Names) -> bool:
    return len(names) > 2 and bool(_VOXCELEB_SPEAKER.fullmatch(names[-3]))


def _require_all(root: Path, files: list[Names], kind: str, fits: Callable[[Names], object]) -> None:
    if outside := ["/".join(names) for names in files if not fits(names)]:
        raise SidlabError(
            f"{root} holds {kind}, but also audio that does not fit that layout: {some_of(outside)}. "
            f"Move it. To take the folders {_top_folders(files)} for speakers, set corpus.roles=false."
        )


def _top_folders(files: list[Names]) -> str:
    return some_of(list(dict.fromkeys(names[0] for names in files)))

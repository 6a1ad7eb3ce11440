"""Which installed distribution a module belongs to: `sklearn` is scikit-learn's."""

from functools import cache
from importlib.metadata import PathDistribution
from pathlib import Path


def release_of(module: str, file: Path) -> str | None:
    """A name and version. `importlib.metadata.packages_distributions` takes a second to say the same."""
    root = file.parents[module.count(".") + (file.stem == "__init__")]
    top, line = module.partition(".")[0], f"\n{file.relative_to(root).as_posix()},"
    for info in sorted(_installed(root), key=lambda info: not info.name.lower().startswith(top.lower())):
        if line in _read(info, "RECORD"):
            return info.stem
    # Linux distributions strip RECORD. A project's own egg-info stands beside code that is still edited.
    if root.name in ("site-packages", "dist-packages"):
        for info in _installed(root):
            if info.name.partition("-")[0] == top or top in _read(info, "top_level.txt").split():
                return f"{top}-{PathDistribution(info).version}"
    return None


@cache
def _installed(root: Path) -> list[Path]:
    return sorted([*root.glob("*.dist-info"), *root.glob("*.egg-info")])


@cache
def _read(info: Path, name: str) -> str:
    return "\n" + (PathDistribution(info).read_text(name) or "")

"""Config, the stage graph, the store and the command line. Users call `run` or `Identifier`."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sidlab.stages
from sidlab.stages.errors import SidlabError

if TYPE_CHECKING:
    from sidlab.pipeline.identify.identifier import Identifier
    from sidlab.pipeline.runs.single import run

__all__ = ["Identifier", "SidlabError", "run"]

# When each source file was last written, to tell later whether the code that runs is still the text on disk.
SOURCE_TIMES = {
    file: file.stat().st_mtime_ns
    for package in (*__path__, *sidlab.stages.__path__)
    for file in Path(package).rglob("[!.]*.py")
}
_HOMES = {"run": "runs.single", "Identifier": "identify.identifier"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `sidlab --help` loads no numeric library."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

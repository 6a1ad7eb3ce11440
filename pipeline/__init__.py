"""Config, the stage graph, the store and the command line. Users call `run` or `Identifier`."""

import importlib
import time
from typing import TYPE_CHECKING, Any

from sidlab.stages.errors import SidlabError

if TYPE_CHECKING:
    from sidlab.pipeline.identify.identifier import Identifier
    from sidlab.pipeline.runs.single import run

__all__ = ["Identifier", "SidlabError", "run"]

IMPORTED_NS = time.time_ns()
_HOMES = {"run": "runs.single", "Identifier": "identify.identifier"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `sidlab --help` loads no numeric library."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

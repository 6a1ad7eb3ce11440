"""A digest of the code behind a module: its text, the text that it imports, and library versions."""

import ast
import hashlib
import importlib
import importlib.metadata
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from sidlab.pipeline import IMPORTED_NS
from sidlab.stages.errors import SidlabError


@dataclass(frozen=True)
class _Source:
    digest: str
    imports: tuple[str, ...] = ()
    file: Path | None = None  # None for a library, whose version stands for its text


# Each module as this process imported it, so that a later edit cannot file old results under new code.
_sources: dict[str, _Source | None] = {}


def is_ours(module: str) -> bool:
    return module.startswith("sidlab.")


def code_digest(module: str) -> str:
    return _our_digest(module) if is_ours(module) else _digest(_closure(module))


def forget_users_code() -> None:
    """So that a notebook's next run sees the files as they are then."""
    importlib.invalidate_caches()
    for name in [name for name in _sources if not is_ours(name)]:
        if (source := _sources.pop(name)) and source.file and name != "__main__":
            sys.modules.pop(name, None)


def import_users(module: str) -> ModuleType:
    """Import from the very text that is hashed, whatever was imported or compiled before."""
    if "" not in sys.path:
        sys.path.append("")  # the current folder
    known = set(_sources)
    for name, source in _closure(module).items():
        if name not in known and source.file and not is_ours(name) and name != "__main__":
            sys.modules.pop(name, None)
            with suppress(OSError):  # Python trusts its bytecode when an edit keeps the size and the second
                Path(importlib.util.cache_from_source(str(source.file))).unlink()
    return importlib.import_module(module)


@cache
def _our_digest(module: str) -> str:
    return _digest(_closure(module))


def _digest(sources: dict[str, _Source]) -> str:
    lines = sorted(f"{name} {source.digest}\n" for name, source in sources.items())
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _closure(module: str) -> dict[str, _Source]:
    found, pending = {}, [module]
    while pending:
        if (name := pending.pop()) not in _sources:
            _sources[name] = _read(name)
        if name not in found and (source := _sources[name]):
            found[name] = source
            pending += source.imports
    return found


def _read(module: str) -> _Source | None:
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names or not (file := _locate(module)):
        return None
    text = file.read_bytes().replace(b"\r\n", b"\n")
    digest = hashlib.sha256(text).hexdigest()
    if not is_ours(module) and {"site-packages", "dist-packages"} & set(file.parts):
        return _Source(_version(top) or digest)
    if is_ours(module):
        if module in sys.modules and file.stat().st_mtime_ns > IMPORTED_NS:
            raise SidlabError(f"{file} changed after it was imported. Start again, in a new process.")
        importlib.import_module(module)
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    # The package's __init__ is lazy about everything, and would tie each stage to all the others.
    opaque = module == "sidlab.pipeline" or file.suffix != ".py"
    imports = [] if opaque else list(_imports(ast.parse(text, file), package))
    if "." in module and not is_ours(module):
        imports.append(module.rpartition(".")[0])  # importing a module runs its package's __init__
    return _Source(digest, tuple(imports), file)


def _locate(module: str) -> Path | None:
    """The module's file, found without importing it."""
    parent, _, name = module.rpartition(".")
    if module in sys.modules:
        file = getattr(sys.modules[module], "__file__", None)
    elif not parent:
        spec = importlib.util.find_spec(module)
        file = spec and spec.origin
    else:
        home = _locate(parent)
        if home and home.stem != "__init__":
            return None  # a name inside a module
        within = [home.parent] if home else [Path(root, *parent.split(".")) for root in sys.path]
        spec = PathFinder.find_spec(name, list(map(str, within)))
        file = spec and spec.origin
    return Path(file) if file and Path(file).is_file() else None


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (origin, *(f"{origin}.{alias.name}" for alias in node.names))
        elif not isinstance(node, ast.expr):
            yield from _imports(node, package)


@cache
def _version(library: str) -> str | None:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return None

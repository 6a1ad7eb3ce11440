"""A digest of the code behind a module: its text, the text that it imports, and library versions."""

import ast
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from sidlab.pipeline import SOURCE_TIMES
from sidlab.pipeline.config.libraries import release_of
from sidlab.stages.errors import SidlabError


@dataclass(frozen=True)
class _Source:
    digest: str
    imports: tuple[str, ...] = ()
    file: Path | None = None  # None for a library, whose version stands for its text


# Each module as this process imported it, so that a later edit cannot file old results under new code.
_sources: dict[str, _Source | None] = {}


class _LateImports:
    """A module of ours may be hashed long before it is imported. It must still be the same text then."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        source = _sources.get(name) if is_ours(name) else None
        if source and source.file and _hash(_text(source.file)) != source.digest:
            raise _edited(source.file)


sys.meta_path.insert(0, _LateImports)


def is_ours(module: str) -> bool:
    return module.startswith("sidlab.")


def code_digest(module: str) -> str:
    return _our_digest(module) if is_ours(module) else _digest(_closure(module))


def forget_users_code() -> None:
    """So that a notebook's next run sees the files as they are then."""
    importlib.invalidate_caches()
    for name in [name for name in _sources if not is_ours(name)]:
        source = _sources[name]
        if source and _can_import_again(name, source):
            sys.modules.pop(name, None)
        if not (source and _is_loaded_extension(name, source)):
            del _sources[name]


def import_users(module: str) -> ModuleType:
    """Import from the very text that is hashed, whatever was imported or compiled before."""
    if "" not in sys.path:
        sys.path.append("")  # the current folder
    known, sources = set(_sources), _closure(module)
    for name, source in sources.items():
        if name not in known and _can_import_again(name, source):
            sys.modules.pop(name, None)
            with suppress(OSError):  # Python trusts its bytecode when an edit keeps the size and the second
                Path(importlib.util.cache_from_source(str(source.file))).unlink()
    for name, source in sources.items():
        package, _, attribute = name.rpartition(".")
        if package and _is_loaded_extension(name, source):  # its package is new, and does not know it
            vars(importlib.import_module(package)).setdefault(attribute, sys.modules[name])
    return importlib.import_module(module)


def _can_import_again(name: str, source: _Source) -> bool:
    return bool(source.file and source.file.suffix == ".py") and not is_ours(name) and name != "__main__"


def _is_loaded_extension(name: str, source: _Source) -> bool:
    """Compiled code loads once in a process, so it keeps the digest that it had then."""
    return bool(source.file and source.file.suffix != ".py") and name in sys.modules


@cache
def _our_digest(module: str) -> str:
    return _digest(_closure(module))


def _digest(sources: dict[str, _Source]) -> str:
    lines = {f"{name} {source.digest}" if source.file else source.digest for name, source in sources.items()}
    return _hash("\n".join(sorted(lines)).encode())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _text(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")


def _edited(file: Path) -> SidlabError:
    return SidlabError(f"{file} changed while sidlab was running. Start again, in a new process.")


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
    if not is_ours(module) and (release := release_of(module, file)):
        return _Source(release)
    text = _text(file)
    digest = _hash(text)
    if not is_ours(module) and {"site-packages", "dist-packages"} & set(file.parts):
        return _Source(digest)  # a library that no installer recorded
    if module in sys.modules and file in SOURCE_TIMES and file.stat().st_mtime_ns != SOURCE_TIMES[file]:
        raise _edited(file)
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

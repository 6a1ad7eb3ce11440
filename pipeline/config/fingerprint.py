"""What identifies a part: its kind, its code, its typed settings and the files that it reads."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from sidlab.pipeline.config.sources import code_digest
from sidlab.stages.errors import SidlabError


class Keyed:
    """Something that works out its own fingerprint."""

    @property
    def key(self) -> str:
        raise NotImplementedError


class Foreign(Keyed):
    """A user's class or function, which need not show its settings, beside the settings that made it."""

    def __init__(self, name: str, target: Callable[..., Any], settings: Mapping[str, Any]) -> None:
        """`name` is the config's, since closures and wrappers share their own."""
        self._name, module = name, name.rpartition(".")[0]
        if not getattr(sys.modules[module], "__file__", None):
            raise SidlabError(f"Move {name} into a .py file, so that edits to it can be noticed.")
        self.node = {"_target_": self._name, **settings}
        self.made = target(**settings) if isinstance(target, type) else partial(target, **settings)
        files = [*_named_files(settings), *getattr(self.made, "files", ())]
        self._key = fingerprint([code_digest(module), self.node, _contents(files)])

    @property
    def key(self) -> str:
        return self._key

    def __call__(self, *arguments: Any) -> Any:
        return self.made(*arguments)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.made, name)

    def __str__(self) -> str:
        return self._name


def fingerprint(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=_described, sort_keys=True).encode()).hexdigest()


def description(instance: Any) -> list[Any]:
    kind = type(instance)
    settings = {
        field.name: _number(getattr(instance, field.name)) for field in fields(instance) if field.compare
    }
    files = _contents(getattr(instance, "files", ()))
    return [kind.__module__, kind.__qualname__, code_digest(kind.__module__), settings, files]


def _named_files(setting: Any) -> list[Path]:
    """A user's part may read any file that one of its settings names."""
    if isinstance(setting, Mapping | list | tuple):
        values = setting.values() if isinstance(setting, Mapping) else setting
        return [path for each in values for path in _named_files(each)]
    if isinstance(setting, str | Path) and os.path.isfile(path := os.path.expanduser(setting)):  # noqa: PTH111, PTH113  (pathlib raises on long text)
        return [Path(path)]
    return []


def _contents(files: Iterable[str | Path]) -> list[str]:
    try:
        stamped = [(Path(file).absolute(), Path(file).stat()) for file in files]
        return [_digest(path, each.st_ctime_ns, each.st_mtime_ns, each.st_size) for path, each in stamped]
    except OSError as error:
        raise SidlabError(f"Cannot read {error.filename}: {error.strerror}. Correct the path.") from error


@cache
def _digest(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _number(value: Any) -> Any:
    """10 and 10.0 are one setting."""
    if isinstance(value, tuple):
        return list(map(_number, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _described(value: Any) -> Any:
    if isinstance(value, Keyed):
        return value.key
    return description(value) if is_dataclass(value) else repr(value)

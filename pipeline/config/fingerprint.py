"""What identifies a part: its kind, the code behind it and its typed settings."""

import hashlib
import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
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
        self._key = fingerprint([code_digest(module), self.node])
        self.made = target(**settings) if isinstance(target, type) else partial(target, **settings)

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
    return [kind.__module__, kind.__qualname__, code_digest(kind.__module__), settings]


def _number(value: Any) -> Any:
    """10 and 10.0 are one setting."""
    if isinstance(value, tuple):
        return list(map(_number, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _described(value: Any) -> Any:
    if isinstance(value, Keyed):
        return value.key
    return description(value) if is_dataclass(value) else repr(value)

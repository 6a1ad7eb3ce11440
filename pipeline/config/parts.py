"""From `_target_` nodes to objects, with every setting checked against its type."""

import importlib
import inspect
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from sidlab.pipeline.config.contracts import breach
from sidlab.pipeline.config.fingerprint import Foreign
from sidlab.pipeline.config.sources import forget_users_code, import_users
from sidlab.pipeline.config.spelling import suggestion
from sidlab.stages.errors import SidlabError

_STRICTNESS = ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True, coerce_numbers_to_str=True)
_OUR_TARGET = re.compile(r"sidlab\.stages(\.\w+)+")


class Parts:
    """Equal parts come out as one object, which is how systems find the work that they share."""

    def __init__(self) -> None:
        forget_users_code()
        self._built: dict[str, Any] = {}
        self._targets: dict[str, Callable[..., Any]] = {}

    def build(self, value: Any, where: str, expected: Any = Any) -> Any:
        kinds = _part_kinds(expected)
        if get_origin(expected) is tuple and not isinstance(value, list):
            value = [] if value is None else [value]
        if isinstance(value, dict) and (kinds or "_target_" in value):
            return self._part(value, where, kinds)
        if isinstance(value, list) and kinds and get_origin(expected) is tuple:
            item = get_args(expected)[0]
            return tuple(self.build(each, f"{where}.{number}", item) for number, each in enumerate(value))
        if kinds:
            if value is None and type(None) in get_args(expected):
                return None
            raise SidlabError(f"{where} is {value}, but must be a part: a mapping with a _target_.")
        try:
            checked = _adapter(expected).validate_python(value)
        except ValidationError as error:
            reason = error.errors()[0]["msg"].replace("Input", "it")
            raise SidlabError(f"{where} cannot be {value!r}: {reason}.") from error
        if isinstance(value, bool) and not isinstance(checked, bool):
            raise SidlabError(f"{where} cannot be {value}: it should be a number.")
        return checked

    def _part(self, node: dict[str, Any], where: str, kinds: list[Any]) -> Any:
        concrete = next((kind for kind in kinds if is_dataclass(kind)), None)
        if "_target_" not in node and concrete is None:
            raise SidlabError(f"{where} has no _target_. Name the class or function that it stands for.")
        name = str(node["_target_"]) if "_target_" in node else _name_of(concrete)
        target = self._target(name, where)
        given = {key: value for key, value in node.items() if key not in ("_target_", "description")}
        _check_keys(target, name.rpartition(".")[2], given, where)
        hints = _hints(target)
        settings = {
            key: self.build(value, f"{where}.{key}", hints.get(key, Any)) for key, value in given.items()
        }
        with _located(where):
            part = target(**settings) if _OUR_TARGET.fullmatch(name) else Foreign(name, target, settings)
        made = part.made if isinstance(part, Foreign) else part
        if kinds and all(faults := [breach(made, kind) for kind in kinds]):
            raise SidlabError(f"{where}: {name} {faults[-1]}")
        return self._built.setdefault(json.dumps(spelt_out(part), default=repr), part)

    def _target(self, name: str, where: str) -> Callable[..., Any]:
        if name not in self._targets:
            module, _, attribute = name.rpartition(".")
            ours = bool(_OUR_TARGET.fullmatch(name))
            try:
                target = getattr((importlib.import_module if ours else import_users)(module), attribute)
            except (ImportError, AttributeError, SyntaxError, ValueError) as error:
                raise SidlabError(
                    f"{where}._target_: cannot load {name} ({error}). "
                    "Write module.name, for a module that is installed or in this folder."
                ) from error
            if not callable(target) or (ours and not is_dataclass(target)):
                raise SidlabError(f"{where}._target_: {name} is not a part. Name a class or a function.")
            self._targets[name] = target
        return self._targets[name]


def spelt_out(part: Any) -> Any:
    """The config that builds this part, with every default written down."""
    if isinstance(part, Foreign):
        part = part.node
    elif is_dataclass(part):
        settings = {field.name: getattr(part, field.name) for field in fields(part) if field.init}
        part = {"_target_": _name_of(type(part)), **settings}
    if isinstance(part, dict):
        return {key: spelt_out(value) for key, value in part.items()}
    if isinstance(part, tuple | list):
        return [spelt_out(each) for each in part]
    return str(part) if isinstance(part, Path) else part


def _name_of(kind: Any) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def _part_kinds(hint: Any) -> list[Any]:
    """The dataclasses, protocols and functions that a type admits."""
    if is_dataclass(hint) or getattr(hint, "_is_protocol", False) or get_origin(hint) is Callable:
        return [hint]
    return [kind for each in get_args(hint) if _is_type(each) for kind in _part_kinds(each)]


def _is_type(value: Any) -> bool:
    """As against the values and bounds that Literal and Annotated carry."""
    return isinstance(value, type) or get_origin(value) is not None


def _check_keys(target: Any, title: str, given: dict[str, Any], where: str) -> None:
    parameters = inspect.signature(target).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return
    if unknown := [str(key) for key in given if key not in parameters]:
        raise SidlabError(
            f"{where}.{unknown[0]} is no setting of {title}. {suggestion(unknown[0], parameters)}"
        )
    required = [name for name, each in parameters.items() if each.default is each.empty]
    if isinstance(target, type) and (missing := [name for name in required if name not in given]):
        raise SidlabError(f"{where} lacks {', '.join(missing)}. Add it.")


def _hints(target: Any) -> dict[str, Any]:
    plain_class = isinstance(target, type) and not is_dataclass(target)
    try:
        return get_type_hints(target.__init__ if plain_class else target, include_extras=True)
    except (TypeError, NameError):  # a partial, or hints that only a type checker can resolve
        return {}


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint, config=_STRICTNESS)


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except SidlabError as error:
        raise SidlabError(f"{where}: {error}") from error

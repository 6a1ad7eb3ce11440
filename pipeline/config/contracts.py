"""Whether a part has the methods and attributes that its place asks for."""

import inspect
from dataclasses import is_dataclass
from typing import Any


def breach(part: Any, contract: Any) -> str | None:
    """What is wrong, to follow the part's name in a message; None if nothing is."""
    if not isinstance(contract, type):
        return None if callable(part) else "cannot be called. Give it a method __call__."
    if is_dataclass(contract):
        return None if isinstance(part, contract) else f"is no {contract.__name__}. Correct _target_."
    for name, member in vars(contract).items():
        is_public = name == "__call__" or not name.startswith("_")
        if is_public and (fault := _member_breach(part, name, member)):
            return f"{fault}, which a {contract.__name__} needs. {inspect.getdoc(member) or ''}".rstrip()
    return None


def _member_breach(part: Any, name: str, member: Any) -> str | None:
    if isinstance(member, property):
        return None if hasattr(part, name) else f"lacks the attribute {name}"
    arguments = list(inspect.signature(member).parameters)[1:]
    call = f"{name}({', '.join(arguments)})"
    method = part if name == "__call__" else getattr(part, name, None)
    if not callable(method):
        return f"lacks the method {call}"
    try:
        signature = inspect.signature(method)
    except ValueError:  # compiled code may not show one
        return None
    try:
        signature.bind(*arguments)
    except TypeError as error:
        return f"cannot be called as {call} ({error})"
    return None

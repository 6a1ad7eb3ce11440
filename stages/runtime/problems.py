"""Many faults in one message, so that a user mends them all in one pass."""

from collections.abc import Sequence

from sidlab.stages.errors import SidlabError

_NAMES_SHOWN = 10


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def refuse(subject: str, problems: Sequence[str]) -> None:
    if distinct := list(dict.fromkeys(problems)):
        raise SidlabError("\n  ".join([f"{subject} has {counted(len(distinct), 'problem')}:", *distinct]))

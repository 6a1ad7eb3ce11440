"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 15
# Controls but tab and newline, the marks that reorder text, and a file name's undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey, since file and speaker names may hold anything."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Give a function that counts finished work. An empty label shows nothing."""
    if label and sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(printable(label)), total=total)
            yield lambda amount: bar.advance(task, amount)
        return

    done, shown = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, shown
        done += amount
        if label and time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            say(f"  {label}: {done / max(total, done):.0%}")

    yield advance

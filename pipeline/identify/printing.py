"""Answers and timelines on standard output: a table on a terminal, and CSV in a pipe."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.table import Table
from sidlab.stages.runtime.progress import printable, say

if TYPE_CHECKING:
    from sidlab.stages.gallery.identification import Answer
    from sidlab.stages.gallery.timeline import Turn


def answers(paths: Sequence[str], outcomes: Sequence[Any], top: int, as_json: bool) -> None:
    if as_json:
        print(json.dumps([_record(*pair, top) for pair in zip(paths, outcomes, strict=True)], indent=2))
        return
    rows = []
    for path, answer in _answered(paths, outcomes):
        # The answer comes first, so `unknown` stands above the nearest speakers.
        ranking = [(answer.speaker, answer.score), *answer.ranking] if answer.reason else answer.ranking
        note = "; ".join(filter(None, [answer.reason, *answer.notes]))
        rows += [
            [path, name, f"{score:.4f}", "" if n else note] for n, (name, score) in enumerate(ranking[:top])
        ]
    if sys.stdout.isatty() and any(note for *_, note in rows):
        table(["path", "speaker", "score", "note"], rows)
        return
    table(["path", "speaker", "score"], [row[:-1] for row in rows])
    for path, *_, note in rows:
        if note:
            say(f"{path}: {note}")  # programs read the CSV's three columns


def timelines(paths: Sequence[str], outcomes: Sequence[Any], notes: Sequence[str], form: str) -> None:
    from sidlab.stages.reporting.timeline import rttm

    for path, turns in _answered(paths, outcomes):
        for note in notes if turns else ["no speech"]:
            say(f"{path}: {note}")
    if form == "json":
        print(
            json.dumps([_turns_record(*pair, notes) for pair in zip(paths, outcomes, strict=True)], indent=2)
        )
    elif form == "rttm":
        _write(rttm(_answered(paths, outcomes)).encode(errors="backslashreplace"))
    else:
        rows = [
            [path, f"{turn.start:.2f}", f"{turn.end:.2f}", turn.speaker, f"{turn.score:.4f}"]
            for path, turns in _answered(paths, outcomes)
            for turn in turns
        ]
        table(["path", "start", "end", "speaker", "score"], rows)


def require_new_picture(file: Path) -> None:
    if file.suffix.lower() not in (".png", ".pdf") or file.exists() or not file.parent.is_dir():
        raise SidlabError(
            f"Cannot draw {file}. Name a new file that ends in .png or .pdf, in a folder that exists."
        )


def picture(file: Path, paths: Sequence[str], outcomes: Sequence[Any]) -> None:
    from sidlab.stages.reporting.timeline import drawn

    if answered := _answered(paths, outcomes):
        file.write_bytes(drawn(answered, file.suffix.lower().removeprefix(".")))


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    rows = [[cell.encode(errors="backslashreplace").decode() for cell in row] for row in rows]
    if not sys.stdout.isatty():
        _write(Table(header, rows).csv())
        return
    import rich.table
    from rich.text import Text

    shown = rich.table.Table(*(rich.table.Column(name, overflow="fold") for name in header), box=None)
    for row in rows:
        shown.add_row(*(Text(printable(cell)) for cell in row))
    rich.print(shown)


def _write(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def _answered(paths: Sequence[str], outcomes: Sequence[Any]) -> list[tuple[str, Any]]:
    return [pair for pair in zip(paths, outcomes, strict=True) if not isinstance(pair[1], SidlabError)]


def _record(path: str, answer: "Answer | SidlabError", top: int) -> dict[str, Any]:
    if isinstance(answer, SidlabError):
        return {"path": path, "error": str(answer)}
    best = [{"speaker": name, "score": round(score, 4)} for name, score in answer.ranking[:top]]
    found = {"path": path, "speaker": answer.speaker, "score": best[0]["score"], "top": best}
    return found | {"reason": answer.reason, "notes": answer.notes}


def _turns_record(path: str, turns: "list[Turn] | SidlabError", notes: Sequence[str]) -> dict[str, Any]:
    if isinstance(turns, SidlabError):
        return {"path": path, "error": str(turns)}
    rounded = [
        asdict(turn) | {key: round(getattr(turn, key), 3) for key in ("start", "end", "score")}
        for turn in turns
    ]
    return {"path": path, "turns": rounded, "notes": notes}

"""The commands that work on a model file."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.table import Table
from sidlab.stages.runtime.progress import say

if TYPE_CHECKING:
    from sidlab.pipeline.identify.identifier import Answer, Identifier

Arguments = argparse.Namespace
AddCommand = Callable[[str, Callable[[Arguments], int | None], str], argparse.ArgumentParser]


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of 1 or more")
    return int(text)


def declare(add: AddCommand) -> None:
    train = add("train", _train, "train a model file on your own speakers")
    save = add("save", _save, "save an experiment's system as a model file")
    enroll = add("enroll", _enroll, "add a speaker to a model, or more speech for one")
    identify = add("identify", _identify, "name the speaker of each file, or say unknown")
    speakers = add("speakers", _speakers, "list a model's speakers")
    remove = add("remove", _remove, "remove a speaker from a model")
    for command in train, save, enroll, identify, speakers, remove:
        command.add_argument("model", metavar="MODEL")
        if command in (train, save):
            command.add_argument("--overwrite", action="store_true", help="replace an existing model")
        else:
            command.add_argument("--trust", action="store_true", help="let the model run outside code")
    train.add_argument("source", metavar="SOURCE", help="a folder with a folder for each speaker, or a CSV")
    train.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as system=FULL")
    save.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as experiment=mce system=MAP")
    for command in enroll, remove:
        command.add_argument("name", metavar="NAME")
    for command in enroll, identify:
        command.add_argument("files", nargs="+", metavar="FILE")
    identify.add_argument("--top", type=count, default=1, metavar="N", help="show the N best speakers")
    identify.add_argument("--json", action="store_true", help="print JSON")
    identify.add_argument("--closed-set", action="store_true", help="always name someone")


def _open(arguments: Arguments) -> "Identifier":
    from sidlab.pipeline import Identifier

    return Identifier(arguments.model, trust=arguments.trust)


def _train(arguments: Arguments) -> None:
    from sidlab.pipeline import Identifier

    _describe(
        Identifier.train(
            arguments.model, arguments.source, arguments.overrides, overwrite=arguments.overwrite
        )
    )


def _save(arguments: Arguments) -> None:
    from sidlab.pipeline import Identifier

    _describe(Identifier.from_experiment(arguments.model, arguments.overrides, overwrite=arguments.overwrite))


def _describe(model: "Identifier") -> None:
    estimate = model.estimate
    print(f"Wrote {model.path}: {model.system}, {len(model.speakers)} speakers.")
    print(
        f"Accuracy on {estimate.trials} held-out utterances: {estimate.accuracy:.1f}%. "
        "Expect less with another room or microphone."
    )
    print(
        _uncalibrated()
        if model.threshold is None
        else f"Threshold {model.threshold:.2f}, set to accept {100 * model.false_accepts:g}% of strangers: "
        f"{estimate.identified:.1f}% of the held-out utterances pass it with the right name."
    )
    if estimate.identified is not None and estimate.identified < 75:
        print(
            "To name more, enrol more speech, raise calibration.false_accepts, or identify with --closed-set."
        )


def _uncalibrated() -> str:
    from sidlab.stages.scoring.calibration import FEWEST_SPEAKERS

    return (
        "There are too few speakers to calibrate a threshold, so a stranger gets the nearest speaker's name. "
        f"Train on at least {FEWEST_SPEAKERS} to reject strangers."
    )


def _enroll(arguments: Arguments) -> None:
    if Path(arguments.name).suffix and Path(arguments.name).is_file():
        raise SidlabError(f"{arguments.name} is a file. The speaker's name comes before the files.")
    (model := _open(arguments)).enroll(arguments.name, arguments.files)
    _changed(model, f"Enrolled {arguments.name}")


def _remove(arguments: Arguments) -> None:
    (model := _open(arguments)).remove(arguments.name)
    _changed(model, f"Removed {arguments.name}")


def _changed(model: "Identifier", what: str) -> None:
    print(f"{what}. {model.path} has {len(model.speakers)} speakers.")
    if model.threshold is None:
        print(_uncalibrated())


def _speakers(arguments: Arguments) -> None:
    speakers = sorted(_open(arguments).speakers.items())
    _print(["speaker", "seconds"], [[name, f"{seconds:.1f}"] for name, seconds in speakers])


def _identify(arguments: Arguments) -> int:
    from sidlab.stages.runtime.parallel import thread_map

    model = _open(arguments)

    def answer(path: str) -> dict[str, Any]:
        try:
            return _record(path, model.identify(path, closed_set=arguments.closed_set), arguments.top)
        except SidlabError as error:
            say(f"sidlab: {error}")
            return {"path": path, "error": str(error)}

    # The first file goes alone, so that the models are prepared once.
    records = [answer(arguments.files[0]), *thread_map(answer, arguments.files[1:], "identifying")]
    if arguments.json:
        print(json.dumps(records, indent=2))
    else:
        rows = [
            [record["path"], *row]
            for record in records
            if "top" in record
            for row in _rows(record, arguments.top)
        ]
        _print(["path", "speaker", "score"], rows)
    return int(any("error" in record for record in records))


def _record(path: str, answer: "Answer", top: int) -> dict[str, Any]:
    best = [{"speaker": name, "score": round(score, 4)} for name, score in answer.ranking[:top]]
    return {"path": path, "speaker": answer.speaker, "score": best[0]["score"], "top": best}


def _rows(record: dict[str, Any], top: int) -> list[list[str]]:
    """The answer comes first, so `unknown` stands above the nearest speakers."""
    rows = record["top"] if record["speaker"] == record["top"][0]["speaker"] else [record, *record["top"]]
    return [[row["speaker"], f"{row['score']:.4f}"] for row in rows[:top]]


def _print(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    rows = [[cell.encode(errors="backslashreplace").decode() for cell in row] for row in rows]
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(Table(header, rows).csv())
        return
    import rich.table
    from rich.text import Text

    table = rich.table.Table(*(rich.table.Column(name, overflow="fold") for name in header), box=None)
    for row in rows:
        table.add_row(*map(Text, row))
    rich.print(table)

"""The commands that work on a model file."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sidlab.pipeline.identify import printing
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import printable, say

if TYPE_CHECKING:
    from sidlab.pipeline.identify.identifier import Identifier

Arguments = argparse.Namespace
AddCommand = Callable[[str, Callable[[Arguments], int | None], str], argparse.ArgumentParser]

_HELD_OUT = {
    "sessions": "from other sessions",
    "channels": "passed through generated rooms and microphones, as too few come from a second session",
}


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of 1 or more")
    return int(text)


def share(text: str) -> float:
    value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 < value < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a share between 0 and 1, such as 0.01 or 1%")
    return value


def declare(add: AddCommand) -> None:
    train = add("train", _train, "train a model file on your own speakers")
    save = add("save", _save, "save an experiment's system as a model file")
    enroll = add("enroll", _enroll, "add a speaker to a model, or more speech for one")
    identify = add("identify", _identify, "name the speaker of each file, or say unknown")
    speakers = add("speakers", _speakers, "list a model's speakers")
    remove = add("remove", _remove, "remove a speaker from a model, or some of their recordings")
    for command in train, save, enroll, identify, speakers, remove:
        command.add_argument("model", metavar="MODEL")
        if command in (train, save):
            command.add_argument("--overwrite", action="store_true", help="replace an existing model")
        else:
            command.add_argument("--trust", action="store_true", help="let the model run outside code")
    train.add_argument("source", metavar="SOURCE", help="a folder with a folder for each speaker, or a CSV")
    train.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as system=ROBUST")
    save.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="such as experiment=mce system=MAP")
    for command in enroll, remove:
        command.add_argument("name", metavar="NAME")
    for command in enroll, identify:
        command.add_argument("files", nargs="+", metavar="FILE", help="recordings, or folders of them")
    remove.add_argument("files", nargs="*", metavar="FILE", help="remove only these recordings")
    identify.add_argument("--top", type=count, default=1, metavar="N", help="show the N best speakers")
    identify.add_argument("--timeline", action="store_true", help="say who speaks when")
    identify.add_argument("--picture", type=Path, metavar="FILE", help="draw the timeline, as PNG or PDF")
    forms, rejection = identify.add_mutually_exclusive_group(), identify.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print JSON")
    forms.add_argument("--rttm", action="store_true", help="print the timeline as RTTM")
    rejection.add_argument("--closed-set", action="store_true", help="always name someone")
    rejection.add_argument("--false-accepts", type=share, metavar="SHARE", help="of strangers, such as 0.01")


def _open(arguments: Arguments) -> "Identifier":
    from sidlab.pipeline import Identifier

    return Identifier(arguments.model, trust=arguments.trust)


def _train(arguments: Arguments) -> None:
    from sidlab.pipeline import Identifier

    given = arguments.model, arguments.source, arguments.overrides
    _describe(Identifier.train(*given, overwrite=arguments.overwrite))


def _save(arguments: Arguments) -> None:
    from sidlab.pipeline import Identifier

    _describe(Identifier.from_experiment(arguments.model, arguments.overrides, overwrite=arguments.overwrite))


def _describe(model: "Identifier") -> None:
    estimate = model.estimate
    print(printable(f"Wrote {model.path}: {model.system}, {len(model.speakers)} speakers."))
    trials = f"{estimate.trials} held-out utterances, {_HELD_OUT[estimate.held_out]}"
    print(f"Accuracy on {trials}: {estimate.accuracy:.1f}%.")
    if estimate.identified is None:
        print(_no_threshold(model))
        return
    print(
        f"Threshold {model.threshold:.2f}, set to accept {100 * model.false_accepts:g}% of strangers: "
        f"{estimate.identified:.1f}% of the held-out utterances pass it with the right name."
    )
    if estimate.identified < 75:
        print("To name more, enrol more speech, or identify with --false-accepts or --closed-set.")


def _no_threshold(model: "Identifier") -> str:
    outcome = "cannot reject strangers: they get the nearest speaker's name."
    if len(model.speakers) < 3:
        return f"Two speakers do not show how alike strangers sound, so this model {outcome} Enrol a third."
    return f"This model {outcome} Train again, with system=NEURAL or on more speech and speakers."


def _enroll(arguments: Arguments) -> None:
    if Path(arguments.name).suffix and Path(arguments.name).is_file():
        raise SidlabError(f"{arguments.name} is a file. The speaker's name comes before the files.")
    model = _open(arguments)
    before = model.speakers
    alike = model.enroll(arguments.name, arguments.files)
    _changed(
        model,
        f"Enrolled {arguments.name}" if model.speakers != before else "That speech was enrolled already",
    )
    if alike:
        print(printable(f"It sounds like {alike}. If the two are one person, remove one of the names."))


def _remove(arguments: Arguments) -> None:
    (model := _open(arguments)).remove(arguments.name, arguments.files or None)
    _changed(model, f"Removed {'that speech of ' if arguments.files else ''}{arguments.name}")


def _changed(model: "Identifier", what: str) -> None:
    print(printable(f"{what}. {model.path} has {len(model.speakers)} speakers."))
    if model.threshold is None:
        print(_no_threshold(model))


def _speakers(arguments: Arguments) -> None:
    speakers = sorted(_open(arguments).speakers.items())
    printing.table(["speaker", "seconds"], [[name, f"{seconds:.1f}"] for name, seconds in speakers])


def _identify(arguments: Arguments) -> int:
    from sidlab.pipeline.identify.sounds import files_in
    from sidlab.stages.gallery.identification import NO_THRESHOLD
    from sidlab.stages.runtime.parallel import thread_map

    over_time = arguments.timeline or arguments.rttm or arguments.picture
    if arguments.picture:
        printing.require_new_picture(arguments.picture)
    if over_time and arguments.top > 1:
        raise SidlabError("A timeline has one speaker for each turn. Leave out --top.")
    model = _open(arguments)
    paths = [str(path) for given in arguments.files for path in files_in(given)]
    options = {"closed_set": arguments.closed_set, "false_accepts": arguments.false_accepts}

    def answer(path: str) -> object:
        try:
            return model.timeline(path, **options) if over_time else model.identify(path, **options)
        except SidlabError as error:
            say(f"sidlab: {error}")
            return error

    # A timeline uses every core by itself, and takes too much memory to run beside another.
    outcomes = list(map(answer, paths)) if over_time else thread_map(answer, paths, "identifying")
    if over_time:
        notes = [NO_THRESHOLD] if model.threshold is None and not arguments.closed_set else []
        printing.timelines(
            paths, outcomes, notes, "json" if arguments.json else "rttm" if arguments.rttm else "table"
        )
        if arguments.picture:
            printing.picture(arguments.picture, paths, outcomes)
    else:
        printing.answers(paths, outcomes, arguments.top, arguments.json)
    return int(any(isinstance(outcome, SidlabError) for outcome in outcomes))

"""The command line. Each command imports what it needs, so that the others stay quick."""

import argparse
import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from sidlab.pipeline.identify import commands as model_commands
from sidlab.pipeline.steps.stages import STAGES
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import printable, say

Arguments = argparse.Namespace

_PLAIN_SIGNS = {"–": "-", "−": "-", "±": "+/-", "×": "x"}  # as escapes, they would run into a table's digits


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _Stopped(KeyboardInterrupt):
    """By another signal than Ctrl-C's. Its argument is the signal's number."""


def main(argv: Sequence[str] | None = None) -> int:
    # Our own threads share out the work, and BLAS's would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as standard error does
    if argv is None:  # the process is ours
        argv = sys.argv[1:]
        # The collector would spend half a second going over numba's objects, on import and again at exit.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    parser, commands = _parsers()
    if list(argv) == ["--version"]:
        from importlib.metadata import version

        print("sidlab", version("sidlab"))
        return 0
    # Only a parser without subcommands lets options stand among the overrides.
    command = commands.get(argv[0]) if argv else None
    arguments = command.parse_intermixed_args(argv[1:]) if command else parser.parse_args(argv)
    try:
        with _signals_as_interrupts():
            return int(arguments.handler(arguments) or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except SidlabError as error:
        say(f"sidlab: {error}")
    except OSError as error:
        say(f"sidlab: {error}. Check the path, its permissions and the free space.")
    except MemoryError:
        say("sidlab: out of memory. Use fewer mixtures, speakers or parallel jobs.")
    except KeyboardInterrupt as stop:
        with suppress(OSError):  # the terminal may be gone
            say("sidlab: interrupted. Finished work is kept.")
        return 128 + int(stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT)
    return 1


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """`kill` and a closed terminal unwind as Ctrl-C does, which removes temporary files. `nohup` holds."""

    def stop(number: int, frame: object) -> NoReturn:
        raise _Stopped(number)

    may_handle = threading.current_thread() is threading.main_thread()
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]  # Windows has no SIGHUP
    handled = [each for each in endings if may_handle and signal.getsignal(each) == signal.SIG_DFL]
    for each in handled:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in handled:
            signal.signal(each, signal.SIG_DFL)


def _print(text: object, end: str = "\n") -> None:
    shown, encoding = printable(str(text)), sys.stdout.encoding or "utf-8"
    lacking = {sign: plain for sign, plain in _PLAIN_SIGNS.items() if not sign.encode(encoding, "ignore")}
    print(shown.translate(str.maketrans(lacking)), end=end, flush=True)


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    parser = _Parser("sidlab", description="A laboratory for speaker identification.")
    parser.add_argument("--version", action="store_true", help="print the version and stop")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, handler: Callable[[Arguments], int | None], summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(handler=handler)
        return command

    example = "such as experiment=mce corpus=csv corpus.path=FILE 'systems=[FULL,FRS+RSS]' output=DIR"
    command = add("run", _run, "run an experiment, or with -m a sweep")
    command.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help=example)
    mode = command.add_mutually_exclusive_group()
    mode.add_argument("-m", "--multirun", action="store_true", help="sweep, as in ubm.mixtures=32,64")
    mode.add_argument("-c", "--config", action="store_true", help="print the resolved config and stop")

    command = add("compare", _compare, "show what changed between two results, and whether it is significant")
    for side in "AB":
        command.add_argument(
            side, help="a result folder, a git REVISION or REVISION:FOLDER, or a CSV of scores"
        )

    command = add("audio", _audio, "write an experiment's speech as WAV files and Kaldi folders")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="as for run")
    command.add_argument(
        "--tests", type=count_or_all, default=8, help="of each condition, or all (default 8)"
    )

    model_commands.declare(add)

    command = add("fetch", _fetch, "download now what a run would download when it needs it")
    command.add_argument("names", nargs="*", metavar="NAME", help="such as ambient; by default, everything")

    command = add("init", _init, "make a workspace for dvc repro")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("--update", action="store_true", help="bring a workspace's dvc.yaml up to date")
    command = add("cache", _cache, "list, verify or prune the store")
    command.add_argument("action", choices=("list", "verify", "prune"))
    command.add_argument("--days", type=float, default=0, help="prune only entries unused for this long")

    add("plan", _plan, "for dvc.yaml: write the stages' keys")
    command = add("stage", _stage, "for dvc.yaml: run one stage")
    command.add_argument("stage", choices=STAGES)
    command.add_argument("experiment", nargs="?", help="by default, all in params.yaml")
    return parser, commands.choices


def count_or_all(text: str) -> int | None:
    return None if text == "all" else model_commands.count(text)


def _run(arguments: Arguments) -> None:
    if arguments.config:
        from sidlab.pipeline.config.composition import compose
        from sidlab.pipeline.config.resolution import as_yaml, resolve

        _print(as_yaml(resolve(compose(arguments.overrides), arguments.overrides)), end="")
    elif arguments.multirun:
        from sidlab.pipeline.runs.sweep import sweep

        _show(sweep(arguments.overrides))
    else:
        from sidlab.pipeline.runs.single import run

        _show(run(arguments.overrides).folder)


def _show(folder: Path) -> None:
    from sidlab.pipeline.runs.single import headline

    _print(headline(folder))
    _print(f"Results: {folder}")


def _compare(arguments: Arguments) -> None:
    from sidlab.pipeline.runs.comparison import compare_sides

    _print(compare_sides(arguments.A, arguments.B), end="")


def _audio(arguments: Arguments) -> None:
    from sidlab.pipeline.runs.audio import export_audio

    written = export_audio(arguments.folder, arguments.overrides, arguments.tests)
    _print(f"Wrote {written} utterances to {arguments.folder}")


def _fetch(arguments: Arguments) -> None:
    from sidlab.stages.runtime.downloads import fetch

    for path in fetch(arguments.names):
        _print(path)


def _init(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.init import init, update

    if arguments.update:
        update(arguments.folder)
        _print(f"{arguments.folder / 'dvc.yaml'} is up to date")
    else:
        init(arguments.folder)
        _print(f"Made a workspace. Run dvc repro in {arguments.folder}")


def _cache(arguments: Arguments) -> None:
    from sidlab.pipeline.store import maintenance
    from sidlab.pipeline.store.entries import Store

    if arguments.action == "list":
        _print(maintenance.listing(Store()))
    elif arguments.action == "verify":
        damaged = maintenance.verify(Store())
        print(*(f"Removed the damaged {name}" for name in damaged), f"{len(damaged)} damaged", sep="\n")
    else:
        entries, freed = maintenance.prune(Store(), arguments.days)
        _print(f"Removed {entries} entries of {freed / 1e6:.1f} MB")


def _plan(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.planning import write_plan

    write_plan()


def _stage(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.stage import run_stage

    run_stage(arguments.stage, arguments.experiment)

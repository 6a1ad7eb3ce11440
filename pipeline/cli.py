"""The command line. Each command imports what it needs, so that the others stay quick."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from sidlab.pipeline.identify import commands as model_commands
from sidlab.pipeline.steps.stages import STAGES
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import say

Arguments = argparse.Namespace


def main(argv: Sequence[str] | None = None) -> int:
    # Our own threads share out the work, and BLAS's would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    argv = sys.argv[1:] if argv is None else argv
    parser, commands = _parsers()
    # Only a parser without subcommands lets options stand among the overrides.
    command = commands.get(argv[0]) if argv else None
    arguments = command.parse_intermixed_args(argv[1:]) if command else parser.parse_args(argv)
    try:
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
    except KeyboardInterrupt:
        say("sidlab: interrupted. Finished work is kept.")
        return 130
    return 1


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser("sidlab", description="A laboratory for speaker identification.")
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

    command = add("audio", _audio, "write an experiment's noisy tests as WAV files")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="as for run")
    command.add_argument(
        "--tests", type=model_commands.count, default=8, help="of each condition (default 8)"
    )

    model_commands.declare(add)

    add("init", _init, "make a workspace for dvc repro").add_argument("folder", type=Path, metavar="DIR")
    command = add("cache", _cache, "list, verify or prune the store")
    command.add_argument("action", choices=("list", "verify", "prune"))
    command.add_argument("--days", type=float, default=0, help="prune only entries unused for this long")

    add("plan", _plan, "for dvc.yaml: write the stages' keys")
    command = add("stage", _stage, "for dvc.yaml: run one stage")
    command.add_argument("stage", choices=STAGES)
    command.add_argument("experiment")
    return parser, commands.choices


def _run(arguments: Arguments) -> None:
    if arguments.config:
        from sidlab.pipeline.config.composition import compose
        from sidlab.pipeline.config.resolution import as_yaml, resolve

        print(as_yaml(resolve(compose(arguments.overrides), arguments.overrides)), end="")
    elif arguments.multirun:
        from sidlab.pipeline.runs.sweep import sweep

        _show(sweep(arguments.overrides))
    else:
        from sidlab.pipeline.runs.single import run

        _show(run(arguments.overrides).folder)


def _show(folder: Path) -> None:
    """The report up to the end of its first table of results."""
    report = (folder / "report.md").read_text("utf-8")
    results = max(0, report.find("\n## "))  # an introduction may have a table of its own
    print(report[: report.index("|\n\n", results) + 2])
    print(f"Results: {folder}")


def _compare(arguments: Arguments) -> None:
    from sidlab.pipeline.runs.comparison import compare_sides

    print(compare_sides(arguments.A, arguments.B), end="")


def _audio(arguments: Arguments) -> None:
    from sidlab.pipeline.runs.audio import export_audio

    written = export_audio(arguments.folder, arguments.overrides, arguments.tests)
    print(f"Wrote {written} files to {arguments.folder}")


def _init(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.init import init

    init(arguments.folder)
    print(f"Made a workspace. Run dvc repro in {arguments.folder}")


def _cache(arguments: Arguments) -> None:
    from sidlab.pipeline.store import maintenance
    from sidlab.pipeline.store.entries import Store

    if arguments.action == "list":
        print(maintenance.listing(Store()))
    elif arguments.action == "verify":
        damaged = maintenance.verify(Store())
        print(*(f"Removed the damaged {name}" for name in damaged), f"{len(damaged)} damaged", sep="\n")
    else:
        entries, freed = maintenance.prune(Store(), arguments.days)
        print(f"Removed {entries} entries of {freed / 1e6:.1f} MB")


def _plan(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.planning import write_plan

    write_plan()


def _stage(arguments: Arguments) -> None:
    from sidlab.pipeline.workspace.stage import run_stage

    run_stage(arguments.stage, arguments.experiment)

"""What a user waits for, mostly on speechocean762: `python -m benchmarks.end_to_end [PART ...]`."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import enrolment, mixtures
from benchmarks.commands import Cost, cost, empty_folder, quickest
from benchmarks.parts import chosen
from benchmarks.scoring import jobs_for
from benchmarks.tables import show
from benchmarks.timing import LIBRARY, at_its_best, timed_job
from benchmarks.workload import RATE, Workload, features_of, speechocean762
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.features.frames import stack
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.reporting.table import Table
from sidlab.stages.runtime.downloads import fetch

Costs = Iterator[tuple[str, Cost]]

_PROJECT = Path(__file__).resolve().parents[1]
_RUN = ("sidlab", "run", "experiment=multiband", "corpus=speechocean762", "noise=ambient")
_SWEEP = ("corpus.speakers=12", "systems=[FULL]", "ubm.mixtures=8,16,32", "noise.snr=5,10,20")
_CONDITIONS = 5
_IN_PYTHON = """
import sys
from sidlab.pipeline import Identifier
model = Identifier(sys.argv[1])
for path in sys.argv[2:]:
    model.identify(path)
"""


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "run": partial(_show, "Experiments", _run()),
        "sweep": partial(_show, "A sweep, on synthetic speech", _sweep()),
        "neural": partial(_show, "A model file of NEURAL, the default", _model("NEURAL")),
        "robust": partial(_show, "A model file of ROBUST", _model("ROBUST")),
        "enrolment": enrolment.report,
        "multiband": partial(_show, "The whole multi-band experiment", _multiband()),
        "scikit-learn": partial(show, "FULL's trials in scikit-learn", ["", "seconds"], _scikit_learn()),
        "repro": partial(_show, "DVC, on synthetic speech", _repro()),
    }
    names = chosen(__doc__, parts, on_request=["multiband", "scikit-learn", "repro"])  # minutes each
    with empty_folder():
        if set(names) - {"sweep", "repro"}:
            if not speechocean762():
                print("Only sweep and repro can run without speechocean762 in SIDLAB_DATA.")
                names = [name for name in names if name in ("sweep", "repro")]
            else:
                fetch(["ambient", "campplus"])
        cost("sidlab", "run", "corpus.speakers=4", store="warm")  # compiles the kernels
        for name in names:
            parts[name]()


def _show(title: str, costs: Costs) -> None:
    rows = ([name, f"{each.seconds:.2f}", f"{each.gigabytes:.2f}"] for name, each in costs)
    show(title, ["command", "seconds", "GB of memory"], rows)


def _run() -> Costs:
    yield "`sidlab --help`", quickest("sidlab", "--help")
    yield "cold `multiband`, `systems=[FULL]`", cost(*_RUN, "systems=[FULL]", store="full")
    yield "the same, fully cached", quickest(*_RUN, "systems=[FULL]", store="full")
    yield "cold, with `scoring=fast`", cost(*_RUN, "systems=[FULL]", "scoring=fast", store="fast")


def _multiband() -> Costs:
    yield "cold `multiband`, all nine systems", cost(*_RUN)
    yield "the same, fully cached", quickest(*_RUN)


def _sweep() -> Costs:
    name = "a cold sweep of 9 small jobs: 12 speakers, 3 mixture counts × 3 SNRs"
    yield name, cost("sidlab", "run", "-m", "experiment=multiband", *_SWEEP, store="sweep")


def _repro() -> Costs:
    shutil.copytree(_PROJECT / ".dvc", "repro/.dvc", ignore=lambda _, names: set(names) - {"config"})
    for name in "dvc.yaml", "params.yaml", ".dvcignore":
        shutil.copy(_PROJECT / name, "repro")
    with chdir("repro"), patch.dict(os.environ, NUMBA_CACHE_DIR=str(Path("kernels").absolute())):
        subprocess.run(["git", "init", "--quiet"], check=True)
        costs = [cost("dvc", "repro"), quickest("dvc", "repro")]
    yield from zip(["cold `dvc repro`, compiling included", "with nothing to do"], costs, strict=True)


def _split() -> Split:
    corpus = speechocean762()
    assert corpus
    return Protocol()(corpus)


def _model(system: str) -> Costs:
    split = _split()
    rows = [[str(one.audio), one.speaker] for one in split.roles["enroll"]]
    Path("speakers.csv").write_bytes(Table(["path", "speaker"], rows).csv())
    yield (
        f"`sidlab train`, {len(split.speakers)} speakers with 5 utterances each",
        cost("sidlab", "train", system, "speakers.csv", f"system={system}"),
    )
    newcomer = [one.audio for one in split.roles["background"][:5]]
    yield "`sidlab enroll`, 5 utterances", cost("sidlab", "enroll", system, "new", *newcomer)
    tests = [one.audio for one in split.roles["test"][::5]]
    yield "`sidlab identify`, one file", cost("sidlab", "identify", system, tests[0])
    speech = sum(len(test.read(RATE)) for test in tests) / RATE
    yield (
        f"`sidlab identify`, {len(tests):,} files ({speech:,.0f} s)",
        cost("sidlab", "identify", system, *tests),
    )
    some = tests[:100]
    yield (
        f"`Identifier` in Python, {len(some)} files in turn",
        cost(sys.executable, "-c", _IN_PYTHON, system, *some),
    )


def _scikit_learn() -> Iterator[list[str]]:
    """Scoring alone, in one condition and for a tenth of the speakers, scaled up: each costs the same."""
    tests = [stack([one]) for one in features_of(_split().roles["test"])]
    models = Gmm.of(Workload().models)
    few = Gmm(models.weights, models.means[::10], models.variances)
    jobs = jobs_for(mixtures.installed()["scikit-learn"], few, tests)
    for name, timing in ("as it comes", timed_job(jobs[-1], LIBRARY)), ("at its best", at_its_best(jobs, 2)):
        yield [f"{name} ({timing.setting})", f"{timing.seconds * 10 * _CONDITIONS:.0f}"]


if __name__ == "__main__":
    main()

"""What a user waits for, on speechocean762 in recorded noise: `python -m benchmarks.end_to_end`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import mixtures
from benchmarks.commands import Cost, cost, empty_folder, quickest
from benchmarks.scoring import jobs_for
from benchmarks.tables import show
from benchmarks.timing import LIBRARY, at_its_best, timed_job
from benchmarks.workload import Workload, takes
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.features.frames import stack
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.reporting.table import Table

_RUN = ("sidlab", "run", "experiment=multiband", "corpus=speechocean762", "noise=recorded")
_CONDITIONS = 5
_IN_PYTHON = """
import sys
from sidlab.pipeline import Identifier
model = Identifier("model")
for path in sys.argv[1:]:
    model.identify(path)
"""


def main() -> None:
    with empty_folder():
        if (workload := Workload()).corpus.synthetic:
            print("The end-to-end timings need speechocean762 and noise/ in SIDLAB_DATA.")
            return
        rows = ([name, f"{each.seconds:.2f}", f"{each.gigabytes:.2f}"] for name, each in _commands(workload))
        show("Whole commands", ["command", "seconds", "GB of memory"], rows)
        show("The same trials in scikit-learn, scoring alone", ["", "seconds"], _scikit_learn(workload))


def _commands(workload: Workload) -> Iterator[tuple[str, Cost]]:
    yield "`sidlab --help`", quickest("sidlab", "--help")
    cost("sidlab", "run", "corpus.speakers=4", store="warm")  # compiles the kernels
    yield "cold `multiband`, `systems=[FULL]`", cost(*_RUN, "systems=[FULL]", store="full")
    yield "the same with `scoring=fast`", cost(*_RUN, "systems=[FULL]", "scoring=fast", store="fast")
    yield "cold `multiband`, all nine systems", cost(*_RUN)
    yield "the same, fully cached", quickest(*_RUN)

    split = Protocol()(workload.corpus)
    rows = [[str(one.audio), one.speaker] for one in split.roles["enroll"]]
    Path("speakers.csv").write_bytes(Table(["path", "speaker"], rows).csv())
    yield (
        "`sidlab train`, 200 speakers with 5 utterances each",
        cost("sidlab", "train", "model", "speakers.csv"),
    )
    newcomer = [one.audio for one in split.roles["background"][:5]]
    yield "`sidlab enroll`, 5 utterances", quickest("sidlab", "enroll", "model", "new", *newcomer)
    tests = [one.audio for one in split.roles["test"]]
    yield "`sidlab identify`, one file", quickest("sidlab", "identify", "model", tests[0])
    speech = sum(len(test.read(8000)) for test in tests) / 8000
    yield (
        f"`sidlab identify`, {len(tests):,} files ({speech:,.0f} s)",
        cost("sidlab", "identify", "model", *tests),
    )
    yield "`Identifier` in Python, 100 files in turn", cost(sys.executable, "-c", _IN_PYTHON, *tests[:100])


def _scikit_learn(workload: Workload) -> Iterator[list[str]]:
    """One condition for a tenth of the speakers, scaled up: the cost is the same for each."""
    tests = [stack([take]) for take in takes(Protocol()(workload.corpus).roles["test"])]
    models = Gmm.of(workload.models)
    few = Gmm(models.weights, models.means[::10], models.variances)
    jobs = jobs_for(mixtures.installed()["scikit-learn"], few, tests)
    for name, timing in ("as it comes", timed_job(jobs[-1], LIBRARY)), ("at its best", at_its_best(jobs, 2)):
        yield [f"{name} ({timing.setting})", f"{timing.seconds * 10 * _CONDITIONS:.0f}"]


if __name__ == "__main__":
    main()

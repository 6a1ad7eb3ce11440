"""A second process for a DVC stage. The store's locks share out the steps between the two.

Nothing depends on it: the stage computes whatever the worker did not, and reports any error itself.
"""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from sidlab.stages.runtime.progress import say


@contextmanager
def worker(stage: str = "", *experiments: str) -> Iterator[None]:
    """It computes this stage of these experiments. With no stage, it compiles the later stages' kernels."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, stage, *experiments],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,  # so that it draws no second progress bar
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        errors="replace",
    )
    relay = threading.Thread(target=_relay, args=[process.stderr], daemon=True)
    with process:
        relay.start()
        try:
            yield
        finally:
            process.kill()
            relay.join()


def _relay(lines: Iterable[str]) -> None:
    for line in lines:
        say(line.rstrip("\n"))


def _end_with_parent() -> None:
    os.read(0, 1)  # returns when the pipe closes, however the parent ended
    os._exit(1)


def _compile_kernels() -> None:
    import numpy as np

    from sidlab.stages.gmm.bank import Bank
    from sidlab.stages.gmm.model import Gmm
    from sidlab.stages.gmm.statistics import Collector

    frames, models = np.zeros((1, 1)), Gmm(np.ones(1), np.zeros((1, 1, 1)), np.ones((1, 1)))
    Collector(models[0])(frames)
    Bank(models.unshared()).mean_scores(frames)
    Bank(models).mean_scores(frames)


def _work(stage: str, *experiments: str) -> None:
    if not stage:
        return _compile_kernels()
    from sidlab.pipeline.workspace.computing import computed
    from sidlab.pipeline.workspace.params import planned

    for experiment in experiments:
        computed(stage, planned(experiment))


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as the command line does
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception, KeyboardInterrupt):
        _work(*sys.argv[1:])

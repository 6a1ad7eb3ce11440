"""Whole commands, timed as a user waits for them, in a folder with a store of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from sidlab.stages.locations import data_folder


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # of memory, at the peak


@contextmanager
def empty_folder() -> Iterator[None]:
    os.environ["SIDLAB_DATA"] = str(data_folder().absolute())
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("SIDLAB_CACHE", None)
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def cost(*command: object, store: str = ".sidlab/store") -> Cost:
    with TemporaryFile() as log:
        start = time.perf_counter()
        environment = os.environ | {"SIDLAB_CACHE": store}
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(seconds, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024))


def quickest(*command: object, store: str = ".sidlab/store") -> Cost:
    return min((cost(*command, store=store) for _ in range(3)), key=lambda each: each.seconds)

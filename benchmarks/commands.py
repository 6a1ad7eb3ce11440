"""Whole commands, timed as a user waits for them, in a folder with a store of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sidlab.stages.runtime.locations import data_folder

# A process inherits the memory peak of the one that starts it, so a small one starts each command.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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
    measure = [sys.executable, "-c", _MEASURE, *map(str, command)]
    done = subprocess.run(measure, capture_output=True, text=True, env=os.environ | {"SIDLAB_CACHE": store})
    if done.returncode:
        sys.exit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024))


def quickest(*command: object, store: str = ".sidlab/store") -> Cost:
    return min((cost(*command, store=store) for _ in range(3)), key=lambda each: each.seconds)

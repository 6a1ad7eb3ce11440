"""Timing a job, and finding the way to run it that suits it best."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from threadpoolctl import threadpool_limits

from sidlab.stages.runtime.parallel import thread_count

LIBRARY, THREADS, PROCESSES = "the library's threads", "a thread a core", "a process a core"
_REPEAT_SECONDS, _TRIAL_SECONDS = 3, 0.6


@dataclass(frozen=True)
class Timing:
    seconds: float
    result: Any
    setting: str = ""


@dataclass(frozen=True)
class Job:
    """One way to do the work: `work` on each item, and `combine` on the list of results."""

    work: Callable[[Any], Any]
    items: Sequence[Any]
    combine: Callable[[list[Any]], Any]
    setting: str = ""


def timed(
    run: Callable[[], Any], setting: str = "", seconds: float = _REPEAT_SECONDS, runs: int = 2
) -> Timing:
    """The fastest of several runs. The first may pay for compiling, and any may be disturbed."""
    times: list[float] = []
    while len(times) < runs or sum(times) < seconds:
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return Timing(min(times), result, setting)


def timed_job(job: Job, spread: str, seconds: float = _REPEAT_SECONDS) -> Timing:
    """A long job runs only once, after a warm-up on one item."""
    with _library_threads(1):
        job.work(job.items[0])
    with _spread(job, spread) as run:
        return timed(lambda: job.combine(run()), ", ".join(filter(None, [job.setting, spread])), seconds, 1)


def at_its_best(jobs: Sequence[Job], trial_items: int | None = None) -> Timing:
    """On the first few items, choose the fastest job and then its best use of the cores; time that on all."""

    def trial(job: Job, spread: str) -> float:
        return timed_job(replace(job, items=job.items[:trial_items]), spread, _TRIAL_SECONDS).seconds

    best = min(jobs, key=lambda job: trial(job, PROCESSES))
    return timed_job(best, min((LIBRARY, THREADS, PROCESSES), key=lambda spread: trial(best, spread)))


_jobs: list[Job] = []  # forked workers inherit the job, so that no time goes on sending it


def _share(part: int) -> list[Any]:
    job, parts = _jobs[-1], thread_count()
    size = -(-len(job.items) // parts)
    return [job.work(item) for item in job.items[part * size : (part + 1) * size]]


@contextmanager
def _spread(job: Job, spread: str) -> Iterator[Callable[[], list[Any]]]:
    cores = thread_count()
    if spread == LIBRARY:
        with _library_threads(cores):
            yield lambda: [job.work(item) for item in job.items]
        return
    start = ThreadPoolExecutor if spread == THREADS else multiprocessing.get_context("fork").Pool
    _jobs[:] = [job]
    with _library_threads(1), start(cores) as pool:
        yield lambda: [result for share in pool.map(_share, range(cores)) for result in share]


@contextmanager
def _library_threads(count: int) -> Iterator[None]:
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(count)
    with threadpool_limits(count):
        yield

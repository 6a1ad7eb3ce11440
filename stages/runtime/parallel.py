"""An ordered map over threads, with progress.

Threads suffice because the kernels release the interpreter lock, and they cannot outlive a killed
process. BLAS is held to one thread, so no result depends on how many there are.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from sidlab.stages.runtime.progress import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_SECONDS = 0.02  # long enough to hide the cost of handing work over, short enough for Ctrl-C
_worker = threading.local()


def thread_count() -> int:
    """OMP_NUM_THREADS, which joblib sets to each job's share of the cores, or else every usable core."""
    if (share := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return max(1, int(share))
    return _cores()


@cache
def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


@cache
def _libraries() -> Any:
    import numpy  # noqa: F401  (its BLAS must be loaded to be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def single_threaded_blas() -> Any:
    return _libraries().limit(limits=1, user_api="blas")


def thread_imap(work: Callable[[Item], Result], items: Sequence[Item], label: str = "") -> Iterator[Result]:
    """Yield `work(item)` in order, holding few results at once. A nested call stays on its thread."""
    if len(items) < 2 or getattr(_worker, "busy", False):
        yield from map(work, items)
        return

    def run(batch: Sequence[Item]) -> tuple[list[Result], float]:
        _worker.busy = True
        start = time.perf_counter()
        return [work(item) for item in batch], time.perf_counter() - start

    threads = thread_count()
    pending: deque[Future[tuple[list[Result], float]]] = deque()
    submitted, size, largest = 0, 1, max(1, min(32, len(items) // (8 * threads)))
    with single_threaded_blas(), progress(label, len(items)) as advance:
        pool = ThreadPoolExecutor(threads)
        try:
            while pending or submitted < len(items):
                while submitted < len(items) and len(pending) < 4 * threads:
                    pending.append(pool.submit(run, items[submitted : submitted + size]))
                    submitted += size
                results, seconds = pending.popleft().result()
                size = max(1, min(largest, int(_BATCH_SECONDS * len(results) / (seconds + 1e-9))))
                advance(len(results))
                yield from results
        finally:
            pool.shutdown(cancel_futures=True)


def thread_map(work: Callable[[Item], Result], items: Sequence[Item], label: str = "") -> list[Result]:
    return list(thread_imap(work, items, label))

"""`sidlab cache`. It touches only files that are named as the store names its own."""

import time
from collections import defaultdict
from contextlib import suppress

from filelock import Timeout

from sidlab.pipeline.store.archive import remove, unfinished_name
from sidlab.pipeline.store.entries import Store, is_entry
from sidlab.stages.runtime.progress import progress


def listing(store: Store) -> str:
    sizes = defaultdict(list)
    for name in store.names():
        size = store.path(name).stat().st_size
        sizes[name.partition("-")[0]].append(size)
    sizes["total"] = [size for stage in sizes.values() for size in stage]
    rows = [f"{stage:<12}{len(each):>8}{sum(each) / 1e6:>10.1f}" for stage, each in sizes.items()]
    return "\n".join([str(store.root), f"{'stage':<12}{'entries':>8}{'MB':>10}", *rows])


def verify(store: Store) -> list[str]:
    """Remove the damaged entries, which the next run rebuilds, and name them."""
    names, damaged = store.names(), []
    with progress("verifying", len(names)) as advance:
        for name in names:
            if store.discard_if_damaged(name):
                damaged.append(name)
            advance(1)
    return damaged


def prune(store: Store, unused_days: float) -> tuple[int, int]:
    """Remove entries unused for so long, and what killed runs left. Returns the entries and the bytes."""
    oldest, entries, freed = time.time() - unused_days * 86400, 0, 0
    unfinished = (path.name.split(".")[1] for path in (store.root / "entries").glob(".*.npz.unfinished"))
    for name in {*store.names(), *filter(is_entry, unfinished)}:
        path = store.path(name)
        with suppress(Timeout, FileNotFoundError), store.locked([name], wait=False):
            remove(unfinished_name(path))
            if (status := path.stat()).st_atime <= oldest:
                remove(path)
                entries, freed = entries + 1, freed + status.st_size
    return entries, freed

"""Computing the steps that the store lacks, each just once however many processes want it."""

import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path

from filelock import Timeout

from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.steps.step import Step, with_needs
from sidlab.pipeline.store.entries import Store
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import single_threaded_blas
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.runtime.progress import say
from sidlab.stages.types import Arrays


class Runner:
    def __init__(self, store: Store, guard: Callable[[], None]) -> None:
        self.store, self._guard = store, guard  # the guard may forbid a write
        self.systems: Mapping[str, Sequence[str]] = {}  # those that need each step, by its key

    def make(self, steps: Iterable[Step]) -> None:
        missing = with_needs(steps, lambda step: not self.store.holds(step.key))
        for stage in STAGES:
            batches: dict[Hashable, list[Step]] = {}
            for step in missing:
                if step.stage == stage:
                    batches.setdefault(step.batch, []).append(step)
            for batch in self._compute_unclaimed(batches.values()):
                if not self._compute(batch, wait=False):
                    say(f"{stage}: waiting for another process")
                    self._compute(batch, wait=True)

    def load(self, step: Step) -> Arrays:
        arrays = self.store.read(step.key)
        if arrays is None:
            self._rebuild(step)
            arrays = self.store.read(step.key)
        if arrays is None:
            raise self._unreadable(step)
        return arrays

    def export(self, step: Step, destination: Path) -> None:
        if not self.store.export(step.key, destination):
            self._rebuild(step)
            if not self.store.export(step.key, destination):
                raise self._unreadable(step)

    def _rebuild(self, step: Step) -> None:
        if self.store.discard_if_damaged(step.key):
            say(f"{step.stage}: rebuilding a damaged entry")
        self.make([step])

    def _unreadable(self, step: Step) -> SidlabError:
        return SidlabError(f"Cannot read {self.store.path(step.key)} back. Check the disk, and run again.")

    def _compute_unclaimed(self, batches: Iterable[Sequence[Step]]) -> list[Sequence[Step]]:
        """Returns what is left for last: the batches that another process is at, and those that need them."""
        left, keys = [], set[str]()
        for batch in batches:
            needs = {need.key for step in batch for need in step.needs}
            if not all(map(self.store.holds, needs & keys)) or not self._compute(batch, wait=False):
                left.append(batch)
                keys.update(step.key for step in batch)
        return left

    def _compute(self, batch: Sequence[Step], wait: bool) -> bool:
        try:
            with self.store.locked((step.key for step in batch), wait), single_threaded_blas():
                if steps := [step for step in batch if not self.store.holds(step.key)]:
                    self._write(steps)
        except Timeout:
            return False
        return True

    def _write(self, steps: Sequence[Step]) -> None:
        start = time.monotonic()
        results = list(type(steps[0]).compute_together(steps, self.load))
        self._guard()
        for step, arrays in zip(steps, results, strict=True):
            self.store.write(step.key, arrays)
        count = f" × {len(steps)}" if len(steps) > 1 else ""
        names = list(dict.fromkeys(name for step in steps for name in self.systems.get(step.key, ())))
        whose = f" for {some_of(names)}" if names else ""
        say(f"{steps[0].stage}: computed {steps[0]}{count} in {time.monotonic() - start:.1f} s{whose}")

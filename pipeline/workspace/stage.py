"""One DVC stage: have its entries in the store, and link them into its output."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sidlab.pipeline.store.archive import remove_folder
from sidlab.pipeline.store.entries import Store
from sidlab.pipeline.workspace import outdated
from sidlab.pipeline.workspace.params import (
    ALL,
    ARTIFACTS,
    adopt_artifacts,
    planned,
    read_params,
    results_folder,
    workspace_store,
)
from sidlab.pipeline.workspace.worker import worker
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import thread_count

Planned = dict[str, Any]

_MOST_SHARED_SECONDS = 7200  # of speech. With more, two steps at once would take too much memory.


def run_stage(stage: str, only: str | None = None) -> None:
    """For one experiment, or for all in params.yaml."""
    corpus, experiments = read_params()
    plans = {name: planned(name) for name in ([only] if only else experiments)}
    store, output = workspace_store(), (ARTIFACTS / (only or ALL) / stage).absolute()
    adopt_artifacts(store)
    remove_folder(output)
    output.mkdir(parents=True)
    due = {name: plan for name, plan in plans.items() if not _is_stored(store, plan, stage)}
    # Loading matplotlib takes as long as drawing, so the first report stage draws the others that are ready.
    others = [name for name in experiments if name not in plans and stage == "report"]
    ahead = _ready_reports(store, others)
    with _second_core(store, stage, due | ahead):
        for experiment, plan in plans.items():
            _link(store, stage, experiment, plan, output, results_folder(corpus, experiment))
        for plan in ahead.values():
            if not _is_stored(store, plan, stage):
                from sidlab.pipeline.workspace.computing import computed

                with suppress(SidlabError):  # its own stage will say so
                    computed(stage, plan)


def _link(store: Store, stage: str, experiment: str, plan: Planned, output: Path, results: Path) -> None:
    names = plan[stage]["entries"]
    if stage == "report":
        outdated.restore(results)
    (output / f"{experiment}.txt").write_text("".join(f"{name}\n" for name in names))
    unlinked = [name for name in names if not (output / f"{name}.npz").exists()]
    missing = {name for name in unlinked if not store.export(name, output / f"{name}.npz")}
    if missing or stage == "report":
        # Importing the stages takes a second, which a stage with nothing to compute is spared.
        from sidlab.pipeline.workspace.computing import export

        export(stage, plan, missing, output, results.absolute())


def _is_stored(store: Store, plan: Planned, stage: str) -> bool:
    return all(map(store.holds, plan[stage]["entries"]))


def _ready_reports(store: Store, experiments: Sequence[str]) -> dict[str, Planned]:
    plans = {name: planned(name) for name in experiments}
    return {
        name: plan
        for name, plan in plans.items()
        if _is_stored(store, plan, "scoring") and not _is_stored(store, plan, "report")
    }


def _second_core(store: Store, stage: str, due: dict[str, Planned]) -> AbstractContextManager[None]:
    """Small steps spend much of their time under the interpreter lock, where threads gain nothing."""
    if len(due) < 2 or thread_count() < 2:
        return nullcontext()
    if stage == "corpus":  # its size is not known yet
        return worker()
    names = {name for plan in due.values() for name in plan["corpus"]["entries"]}
    checks = [store.read(name) or {} for name in names]
    seconds = [check["seconds"].sum() for check in checks if "seconds" in check]
    if not seconds or max(seconds) > _MOST_SHARED_SECONDS:
        return nullcontext()
    return worker(stage, *reversed(due))

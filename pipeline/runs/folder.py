"""Writing a result folder."""

import json
import platform
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import as_yaml
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.scoring import AnyScores
from sidlab.pipeline.store.archive import unwritable
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting import kaldi
from sidlab.stages.reporting.stored import FORMAT

_LIBRARIES = ("sidlab", "numba", "numpy", "python_speech_features", "scipy", "soundfile", "soxr")
_UNFINISHED = ".unfinished"


def require_writable(folder: Path) -> None:
    """Only an earlier result is ever replaced."""
    if blocking := [parent for parent in folder.parents if parent.is_file()]:
        raise SidlabError(f"{blocking[0]} is a file. Set output to a folder.")
    unused = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not unused and not (folder / _UNFINISHED).exists() and _earlier_files(folder) is None:
        raise SidlabError(f"{folder} is in use, and is not a result folder. Set output to a new folder.")


def write(plan: Plan, folder: Path) -> None:
    plan.make([plan.report, *_score_files(plan).values()])
    files = {name: content.tobytes() for name, content in plan.runner.load(plan.report).items()}
    origin = {
        "config.yaml": as_yaml(plan.experiment.config).encode(),
        "provenance.json": _provenance(plan, sorted(files)),
    }
    try:
        with plan.runner.store.locked([f"folder-{fingerprint(str(folder.resolve()))}"]):
            _clear(folder)
            for name, step in _score_files(plan).items():
                plan.runner.export(step, folder / f"{name}.npz")
            beside_scores = ((f"scores/{name}", content) for name, content in origin.items())
            for name, content in chain(_kaldi_files(plan), files.items(), beside_scores, origin.items()):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            (folder / _UNFINISHED).unlink()
    except OSError as error:
        raise unwritable(folder, error) from error


def as_file_name(text: str) -> str:
    """Percent-encode whatever a file system could take for more than a name."""
    safe = "".join(sign if sign.isalnum() else quote(sign, safe="+ =,") for sign in text)
    return f"%2E{safe[1:]}" if safe.startswith(".") else safe


def _score_files(plan: Plan) -> dict[str, AnyScores]:
    return {
        f"scores/{as_file_name(entrant.name)}/seed{entrant.seed}_{as_file_name(str(step.condition))}": step
        for entrant in plan.report.entrants
        for step in entrant.passes
    }


def _kaldi_files(plan: Plan) -> Iterator[tuple[str, bytes]]:
    if plan.open_set:
        trials = plan.report.trials
        yield "scores/trials", kaldi.trials_text(trials).encode()
        for name, step in _score_files(plan).items():
            yield f"{name}.txt", kaldi.scores_text(trials, plan.runner.load(step)["scores"]).encode()


def _provenance(plan: Plan, files: list[str]) -> bytes:
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    provenance = {
        "format": FORMAT,
        "versions": versions,
        "data_hash": plan.data_hash,
        "key": plan.report.key,
        "files": files,
    }
    return (json.dumps(provenance, indent=2) + "\n").encode()


def _earlier_files(folder: Path) -> list[Path] | None:
    try:
        provenance = json.loads((folder / "provenance.json").read_bytes())
        if "sidlab" not in provenance["versions"] or provenance["format"] > FORMAT:
            return None
        names = [*provenance["files"], "config.yaml", "provenance.json"]
        return [path for name in names if folder.resolve() in (path := (folder / name).resolve()).parents]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _clear(folder: Path) -> None:
    """Remove an earlier run's files, and leave any that the user put beside them."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _UNFINISHED).touch()
    for path in _earlier_files(folder) or ():
        path.unlink(missing_ok=True)
    shutil.rmtree(folder / "scores", ignore_errors=True)

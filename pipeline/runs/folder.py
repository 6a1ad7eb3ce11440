"""Writing a result folder."""

import json
import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import yaml

from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import as_yaml
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.runs.replacement import UNFINISHED, is_unused, replacing_files
from sidlab.pipeline.steps.step import Step
from sidlab.pipeline.store.archive import DAMAGE, unwritable
from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting import kaldi, listed_scores
from sidlab.stages.reporting.stored import FORMAT

_LIBRARIES = "sidlab av numba numpy onnxruntime python_speech_features scikit-learn scipy soundfile soxr"
_ORIGIN = ("config.yaml", "provenance.json")


def require_writable(folder: Path) -> None:
    """Only an earlier result is ever replaced."""
    if blocking := [parent for parent in folder.parents if parent.is_file()]:
        raise SidlabError(f"{blocking[0]} is a file. Set output to a folder.")
    if not (is_unused(folder) or (folder / UNFINISHED).exists() or _stored_provenance(folder)):
        raise SidlabError(f"{folder} is in use, and is not a result folder. Set output to a new folder.")


def write(plan: Plan, folder: Path) -> None:
    scores = _score_files(plan)
    plan.make([plan.report, *scores.values()])
    files = {name: content.tobytes() for name, content in plan.runner.load(plan.report).items()}
    config, provenance = as_yaml(plan.experiment.config).encode(), _provenance(plan, sorted(files))
    files |= {"config.yaml": config, "provenance.json": _as_json(provenance), "scores/config.yaml": config}
    try:
        with (
            plan.runner.store.locked([f"folder-{fingerprint(str(folder.resolve()))}"]),
            replacing_files(folder, _earlier_files(folder)) as new,
        ):
            for name, step in scores.items():
                plan.runner.export(step, new / f"{name}.npz")
            for name, content in chain(_kaldi_files(plan), files.items()):
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)
            # Git may change the tables and leave the scores, so these have a list of their own.
            listed = sorted(
                path.relative_to(new).as_posix() for path in new.glob("scores/**/*") if path.is_file()
            )
            (new / "scores/provenance.json").write_bytes(_as_json(provenance | {"scores": listed}))
    except OSError as error:
        raise unwritable(folder, error) from error


def as_file_name(text: str) -> str:
    """Percent-encode whatever a file system could take for more than a name."""
    safe = "".join(sign if sign.isalnum() else quote(sign, safe="+ =,") for sign in text)
    return f"%2E{safe[1:]}" if safe.startswith(".") else safe


def _score_files(plan: Plan) -> dict[str, Step]:
    return {
        f"scores/{as_file_name(run.name)}/seed{run.seed}_{as_file_name(str(step.condition))}": step
        for run in plan.report.runs
        for step in run.scores
    }


def _kaldi_files(plan: Plan) -> Iterator[tuple[str, bytes]]:
    if isinstance(split := plan.graph.split, ListedSplit):
        yield "scores/trials", listed_scores.labels_text(split.trials)
        for name, step in _score_files(plan).items():
            yield f"{name}.txt", listed_scores.scores_text(split.trials, plan.runner.load(step)["scores"])
    elif plan.open_set:
        trials = plan.report.trials
        yield "scores/trials", kaldi.trials_text(trials).encode()
        for name, step in _score_files(plan).items():
            yield f"{name}.txt", kaldi.scores_text(trials, plan.runner.load(step)["scores"]).encode()


def _provenance(plan: Plan, files: list[str]) -> dict[str, Any]:
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES.split()}
    return {
        "format": FORMAT,
        "versions": versions,
        "data_hash": plan.data_hash,
        "key": plan.report.key,
        "files": files,
    }


def _as_json(provenance: dict[str, Any]) -> bytes:
    return (json.dumps(provenance, indent=2) + "\n").encode()


def _stored_provenance(folder: Path) -> dict[str, Any] | None:
    try:
        provenance = dict(json.loads((folder / "provenance.json").read_bytes()))
        is_ours = "sidlab" in provenance["versions"] and isinstance(provenance["files"], list)
        return provenance if is_ours and provenance["format"] <= FORMAT else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _earlier_files(folder: Path) -> set[str]:
    """What sidlab wrote here. Anything else is the user's."""
    names = set()
    if tables := _stored_provenance(folder):
        names |= {*tables["files"], *_ORIGIN}
    if scores := _stored_provenance(folder / "scores"):
        names |= {*scores["files"], *(f"scores/{name}" for name in _ORIGIN)}
        names |= set(scores.get("scores") or _unlisted_scores(folder))
    return names


def _unlisted_scores(folder: Path) -> Iterator[str]:
    """Release 0.1.0 listed no score files, but its config and their own noises give their names."""
    with suppress(*DAMAGE, LookupError, TypeError, yaml.YAMLError):
        config = yaml.safe_load((folder / "scores/config.yaml").read_bytes())
        open_set = config["report"].get("layout") == "open_set"
        yield from ["scores/trials"] if open_set else []
        for system in map(as_file_name, config["systems"]):
            for path in (folder / "scores" / system).glob("seed*.npz"):
                if _is_named_by_sidlab(path):
                    name = f"scores/{system}/{path.stem}"
                    yield from [f"{name}.npz", f"{name}.txt"] if open_set else [f"{name}.npz"]


def _is_named_by_sidlab(path: Path) -> bool:
    with suppress(*DAMAGE, LookupError, TypeError), np.load(path, allow_pickle=False) as stored:
        noise = re.escape(as_file_name(str(stored["noises"][0])))
        return bool(re.fullmatch(rf"seed\d+_(clean|[-+.e\d]+dB_(rotate|{noise}))", path.stem))
    return False

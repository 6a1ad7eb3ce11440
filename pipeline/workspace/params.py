"""params.yaml, and the plan that DVC's first stage writes from it."""

import json
from pathlib import Path
from typing import Any

import yaml

from sidlab.pipeline.store.entries import Store
from sidlab.pipeline.workspace.location import in_workspace
from sidlab.stages.errors import SidlabError

PARAMS = Path("params.yaml")
ARTIFACTS = Path("artifacts")
PLAN = ARTIFACTS / "plan.json"  # only keys, since DVC walks the whole of it for each one
ENTRIES = ARTIFACTS / "entries.json"
ALL = "all"  # stands for the experiment in a stage that serves them all
_KEYS = {"experiments": list, "corpus": str, "noise": str, "overrides": list}


def read_params() -> tuple[str, dict[str, list[str]]]:
    """The corpus's name, and each experiment's overrides."""
    try:
        params = dict(yaml.safe_load(PARAMS.read_bytes()))
    except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
        raise SidlabError(
            f"Cannot read {PARAMS}: {error}. Correct it, or make a workspace with sidlab init."
        ) from error
    if unknown := params.keys() - _KEYS.keys():
        raise SidlabError(f"{PARAMS}: nothing reads {unknown.pop()}. Write it in overrides, as key=value.")
    for key, kind in _KEYS.items():
        if not isinstance(params.get(key), kind):
            raise SidlabError(
                f"{PARAMS}: {key} must be {'a list, in brackets' if kind is list else 'one name'}."
            )
    shared = [f"corpus={params['corpus']}", *map(str, params["overrides"])]
    # The default is left unsaid, so that an experiment may bring its own noise.
    noise = [] if params["noise"] == "synthetic" else [f"noise={params['noise']}"]
    return params["corpus"], {name: [f"experiment={name}", *noise, *shared] for name in params["experiments"]}


def planned(experiment: str) -> dict[str, Any]:
    """Each stage's key and entries, and the resolved config."""
    try:
        return dict(json.loads(ENTRIES.read_bytes())[experiment])
    except (OSError, ValueError, LookupError) as error:
        raise SidlabError(f"{experiment} is not planned. List it in {PARAMS}, and run dvc repro.") from error


def results_folder(corpus: str, experiment: str) -> Path:
    return Path("results", corpus, experiment)


def workspace_store() -> Store:
    with in_workspace():
        return Store()


def adopt_artifacts(store: Store) -> None:
    """What `dvc pull` or `dvc checkout` brought need not be computed again."""
    for folder in ARTIFACTS.glob("*/*"):
        store.adopt(folder)

"""`sidlab init`: a folder in which `dvc repro` works."""

import hashlib
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.store.archive import replacing
from sidlab.pipeline.workspace.params import ALL, ARTIFACTS, ENTRIES, PLAN
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import say

_TEMPLATE = Path(__file__).parent / "template"
# What every result folder has. Other files are simply left to git.
_TABLES = "report.md tables.tex tables figures speakers.csv split.csv config.yaml provenance.json"
_RELEASED = {"3c5edcbb36f4780a9f7b8ba85b6f82b70a0eab12f12d1b915ebdf46c195dcaf4"}  # earlier releases' dvc.yaml


def init(folder: Path) -> None:
    files = {
        # Packaging drops hidden files, so the template spells a leading dot as "dot-".
        folder / path.relative_to(_TEMPLATE).as_posix().replace("dot-", "."): path.read_bytes()
        for path in _TEMPLATE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    files[folder / "dvc.yaml"] = dvc_yaml().encode()
    if taken := [str(path) for path in files if path.exists()]:
        raise SidlabError(
            f"Nothing was written, as these exist: {', '.join(taken)}. "
            "Name a new folder, or add --update to bring a workspace's dvc.yaml up to date."
        )
    if not shutil.which("git"):
        raise SidlabError("A workspace needs git: install it. sidlab run works without.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    if not find_spec("dvc") and not shutil.which("dvc"):
        say("DVC is not installed here: pip install dvc")


def update(folder: Path) -> None:
    """Bring dvc.yaml up to date, unless the user has edited it, and add what .dvcignore lacks."""
    path, beside, current = folder / "dvc.yaml", folder / "dvc.yaml.new", dvc_yaml().encode()
    if not path.is_file():
        raise SidlabError(f"{folder} has no dvc.yaml. Name a workspace, or leave out --update to make one.")
    _extend_dvcignore(folder / ".dvcignore")
    text = path.read_bytes().replace(b"\r\n", b"\n")
    if text != current and hashlib.sha256(text).hexdigest() not in _RELEASED:
        if beside.exists() and beside.read_bytes() != current:
            raise SidlabError(f"{path} has been edited, and {beside} is in the way. Move it, and try again.")
        beside.write_bytes(current)
        raise SidlabError(
            f"{path} has been edited, so it was left alone. Copy your edits into {beside}, and rename that."
        )
    with replacing(path) as file:
        file.write(current)


def _extend_dvcignore(path: Path) -> None:
    scores = (_TEMPLATE / "dot-dvcignore").read_bytes().split(b"\n\n")[-1]
    with path.open("a+b") as file:
        if scores not in path.read_bytes().replace(b"\r\n", b"\n"):
            file.write(b"\n" + scores)


def dvc_yaml() -> str:
    """Each stage but the report serves all the experiments, since DVC spends a second or so on a stage."""
    stages: dict[str, Any] = {
        "plan": {"cmd": "sidlab plan", "always_changed": True, "outs": [PLAN.as_posix(), ENTRIES.as_posix()]}
    }
    for name, reads in STAGES.items():
        stage = {
            "cmd": f"sidlab stage {name}",
            "deps": [f"{ARTIFACTS}/{ALL}/{read}" for read in reads],
            "params": [{PLAN.as_posix(): [f"{ALL}.{name}.key"]}],
            "outs": [f"{ARTIFACTS}/{ALL}/{name}"],
        }
        stages[name] = {key: value for key, value in stage.items() if value}
    stages["report"] = {"foreach": "${experiments}", "do": _report_stage()}
    heading = "# Written by sidlab from its stage graph. Choose what runs in params.yaml.\n"
    return heading + yaml.safe_dump({"stages": stages}, sort_keys=False)


def _report_stage() -> dict[str, Any]:
    def result(name: str, **options: Any) -> dict[str, Any]:
        # Without persist, DVC deletes an output, and any file of the user's in it, before the stage runs.
        return {f"results/${{corpus}}/${{item}}/{name}": {"persist": True, **options}}

    return {
        "cmd": "sidlab stage report ${item}",
        "deps": [f"{ARTIFACTS}/{ALL}/{read}/${{item}}.txt" for read in STAGES["report"]],
        "params": [{PLAN.as_posix(): ["${item}.report.key"]}],
        "outs": [
            f"{ARTIFACTS}/${{item}}/report",
            result("scores"),
            *(result(name, cache=False) for name in _TABLES.split()),
        ],
        "metrics": [result("metrics.json", cache=False)],
        "plots": [result("accuracy.csv", cache=False, template="simple", x="snr", y="accuracy")],
    }

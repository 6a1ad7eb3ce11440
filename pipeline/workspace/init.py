"""`sidlab init`: a folder in which `dvc repro` works."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.workspace.params import ARTIFACTS, PLAN
from sidlab.stages.errors import SidlabError

_TEMPLATE = Path(__file__).parent / "template"
_TABLES = ("report.md", "tables.tex", "speakers.csv", "config.yaml", "provenance.json", "figures")


def init(folder: Path) -> None:
    files = {
        # Packaging drops hidden files, so the template spells a leading dot as "dot-".
        folder / path.relative_to(_TEMPLATE).as_posix().replace("dot-", "."): path.read_bytes()
        for path in _TEMPLATE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    files[folder / "dvc.yaml"] = dvc_yaml().encode()
    if taken := [str(path) for path in files if path.exists()]:
        raise SidlabError(f"Nothing was written, as these exist: {', '.join(taken)}. Name a new folder.")
    if not shutil.which("git"):
        raise SidlabError("A workspace needs git: install it. sidlab run works without.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    if not find_spec("dvc") and not shutil.which("dvc"):
        print("DVC is not installed here: pip install dvc", file=sys.stderr)


def dvc_yaml() -> str:
    stages: dict[str, Any] = {
        "plan": {"cmd": "sidlab plan", "always_changed": True, "outs": [PLAN.as_posix()]}
    }
    for name, reads in STAGES.items():
        stage = {
            "cmd": f"sidlab stage {name} ${{item}}",
            "deps": [f"{ARTIFACTS}/${{item}}/{read}" for read in reads],
            "params": [{PLAN.as_posix(): [f"${{item}}.{name}.key"]}],
            "outs": [f"{ARTIFACTS}/${{item}}/{name}"],
        }
        stages[name] = {
            "foreach": "${experiments}",
            "do": {key: value for key, value in stage.items() if value},
        }
    report, results = stages["report"]["do"], "results/${corpus}/${item}"
    report["outs"] += [f"{results}/scores", *({f"{results}/{name}": {"cache": False}} for name in _TABLES)]
    report["metrics"] = [{f"{results}/metrics.json": {"cache": False}}]
    plot = {"cache": False, "template": "simple", "x": "snr", "y": "accuracy"}
    report["plots"] = [{f"{results}/accuracy.csv": plot}]
    heading = "# Written by sidlab from its stage graph. Choose what runs in params.yaml.\n"
    return heading + yaml.safe_dump({"stages": stages}, sort_keys=False)

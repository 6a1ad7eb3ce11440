"""The built wheel, with nothing of the checkout on the path."""

import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
PACKAGES = ("conf", "pipeline", "stages")


def test_the_wheel_is_whole_and_notices_an_edit_to_a_stage(shell, small, monkeypatch):
    for package in PACKAGES:
        shutil.copytree(
            PROJECT / package, Path("source", package), ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(PROJECT / name, "source")
    files = {
        f"sidlab/{path.relative_to('source').as_posix()}"
        for path in Path("source").glob("*/**/*")
        if path.is_file()
    }
    shell(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", "source")
    with zipfile.ZipFile(next(Path("dist").glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("sidlab/")} == files
        wheel.extractall("site-packages")

    monkeypatch.setenv("PYTHONPATH", f"{Path('site-packages').absolute()}:{sysconfig.get_path('purelib')}")
    monkeypatch.setenv("PATH", "")  # neither git nor DVC
    command = [sys.executable, "-S", "-m", "sidlab.pipeline", "run", *small]
    assert "Results: outputs" in shell(*command).out
    for module, stages in (
        ("corruption/level.py", ["corruption", "scoring", "report"]),
        ("reporting/formatting.py", ["report"]),
    ):
        with Path("site-packages/sidlab/stages", module).open("a") as file:
            file.write("EDITED = True\n")
        assert list(shell(*command).computed) == stages

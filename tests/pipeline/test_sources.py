"""The digest of the code behind a part."""

import importlib.util
import os
import shutil
import sys
import time
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import version
from pathlib import Path

import pytest

from sidlab.pipeline.config.libraries import release_of
from sidlab.pipeline.config.sources import forget_users_code, import_users

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize(("module", "distribution"), [("sklearn", "scikit_learn"), ("yaml", "pyyaml")])
def test_a_library_is_known_by_its_distribution(module, distribution):
    file = Path(importlib.util.find_spec(module).origin)
    assert release_of(module, file).lower() == f"{distribution}-{version(distribution)}"


def test_a_module_beside_a_distribution_is_not_taken_for_it():
    Path("mine-1.0.dist-info").mkdir()
    Path("mine-1.0.dist-info/RECORD").write_text("space/theirs.py,sha256=0,1\n")
    assert release_of("space.theirs", Path("space/theirs.py").absolute()) == "mine-1.0"
    assert release_of("mine", Path("mine.py").absolute()) is None


def test_a_compiled_extension_is_loaded_once_and_the_code_around_it_afresh():
    extension = Path("compiled", f"fast{EXTENSION_SUFFIXES[0]}").absolute()
    Path("compiled").mkdir()
    Path("compiled/__init__.py").touch()
    extension.touch()
    Path("compiled/part.py").write_text("import compiled.fast\nEXTENSION = compiled.fast\n")
    # Stands for a loaded extension: the empty file could not be loaded again.
    loaded = sys.modules["compiled.fast"] = type(sys)("compiled.fast")
    loaded.__file__ = str(extension)
    first = import_users("compiled.part")
    forget_users_code()
    second = import_users("compiled.part")
    assert second is not first
    assert second.EXTENSION is loaded


def test_a_date_in_the_future_stops_nothing_and_an_edit_never_passes(shell, monkeypatch):
    for package in "pipeline", "stages":
        shutil.copytree(PROJECT / package, Path("copy/sidlab", package))
    for name in "early", "late", "future":
        Path(f"copy/sidlab/stages/{name}.py").write_text("import sklearn\n" * (name == "late"))
        os.utime(f"copy/sidlab/stages/{name}.py", (time.time() + 86400,) * 2)
    monkeypatch.setenv("PYTHONPATH", str(Path("copy").absolute()))
    script = """
import pathlib, sys, pytest
from sidlab.pipeline import SidlabError
from sidlab.pipeline.config.sources import code_digest
from sidlab.stages import early, future
code_digest("sidlab.stages.future"), code_digest("sidlab.stages.late")
assert "sklearn" not in sys.modules
for name in "early", "late":
    pathlib.Path(f"copy/sidlab/stages/{name}.py").write_text("EDITED = True")
with pytest.raises(SidlabError, match="early.py changed"):
    code_digest("sidlab.stages.early")
with pytest.raises(SidlabError, match="late.py changed"):
    import sidlab.stages.late
"""
    shell(sys.executable, "-c", script)

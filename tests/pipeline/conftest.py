import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import soundfile

from sidlab.pipeline.cli import main
from sidlab.stages.corpora.readers.demo import Demo


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """An empty folder with a store of its own, and this environment's commands first on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv("SIDLAB_CACHE", raising=False)
    monkeypatch.setenv("SIDLAB_DATA", str(tmp_path / "no data"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DVC_NO_ANALYTICS", "1")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / ".dvc-site"))
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def small():
    return ["corpus.speakers=6", "corpus.utterances=6", "ubm.mixtures=4", "systems=[FULL]", "noise.snr=10"]


class Outcome:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def computed(self):
        """How many times each stage did any work."""
        return Counter(re.findall(r"(\w+): computed", self.err))


@pytest.fixture
def sidlab(capfd):
    """The command line, in this process."""

    def call(*arguments, status=0):
        capfd.readouterr()
        outcome = Outcome(main(list(map(str, arguments))), *capfd.readouterr())
        assert outcome.status == status, outcome.err
        return outcome

    return call


@pytest.fixture
def start():
    """A command in a process group of its own."""

    def popen(*command, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            list(map(str, command)), text=True, start_new_session=True, **pipes, **options
        )

    return popen


@pytest.fixture
def finish():
    def wait(process, status=0):
        out, err = process.communicate(timeout=300)
        assert process.returncode == status, out + err
        return Outcome(status, out, err)

    return wait


@pytest.fixture
def shell(start, finish):
    return lambda *command, status=0, **options: finish(start(*command, **options), status)


@pytest.fixture(scope="session")
def record():
    """Write synthetic voices as a folder for each speaker."""

    def write(folder, names, utterances=6):
        for number, one in enumerate(Demo(len(names), utterances)().utterances):
            path = Path(folder, names[number // utterances], f"{number % utterances}.wav")
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, one.audio.read(8000), 8000)
        return Path(folder)

    return write


@pytest.fixture
def tables():
    def read(folder):
        paths = (path for path in Path(folder).rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_bytes() for path in paths}

    return read

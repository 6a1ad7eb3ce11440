import socket
import zlib
from importlib.resources import files

import numpy as np
import pytest
import soundfile
from hydra.utils import instantiate
from omegaconf import OmegaConf

from sidlab.stages.audio.memory import Recording
from sidlab.stages.corpora.manifest import ROLES, Corpus, Split, Utterance


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, but not listening
        monkeypatch.setenv("SIDLAB_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def configured():
    """Build what a file in conf/ describes, so that the tests cover the shipped settings."""

    def load(name):
        config = OmegaConf.create(files("sidlab.conf").joinpath(f"{name}.yaml").read_text("utf-8"))
        bases = [
            load(f"{name.split('/')[0]}/{base}") for base in config.pop("defaults", []) if base != "_self_"
        ]
        return OmegaConf.merge(*bases, config)

    def build(name, **overrides):
        return instantiate(load(name), **overrides, _convert_="all")

    return build


@pytest.fixture(scope="session")
def sound():
    """16-bit samples that differ from one name to the next."""

    def make(name, seconds=1.2, rate=8000):
        random = np.random.default_rng(zlib.crc32(ascii(name).encode()))
        return random.integers(-3000, 3000, round(seconds * rate), np.int16)

    return make


@pytest.fixture
def record(tmp_path, sound):
    def write(name, samples=None, rate=8000, **format):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, sound(name, rate=rate) if samples is None else samples, rate, **format)
        return path

    return write


@pytest.fixture
def write(tmp_path):
    def write(name, text=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture(scope="session")
def listed():
    """A corpus with no sound. Each field is a function of speaker and number."""

    def make(speakers, each, **fields):
        return Corpus(
            "listed",
            tuple(
                Utterance(
                    f"{speaker:04}-{number:02}",
                    f"{speaker:04}",
                    Recording(np.zeros(0), 8000),
                    **{name: field(speaker, number) for name, field in fields.items()},
                )
                for speaker in range(1, speakers + 1)
                for number in range(1, each + 1)
            ),
        )

    return make


@pytest.fixture(scope="session")
def split_of():
    """One speaker's clips, by role."""

    def make(**clips):
        return Split(
            {
                role: tuple(
                    Utterance(f"{role}{n}", "ann", clip) for n, clip in enumerate(clips.get(role, []))
                )
                for role in ROLES
            },
            "",
        )

    return make

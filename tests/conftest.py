import runpy
import socket
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    """Any request beyond loopback goes to a proxy that refuses it, in child processes too."""
    with socket.socket() as refusing, pytest.MonkeyPatch.context() as patch:
        refusing.bind(("127.0.0.1", 0))  # and never listens
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        for name, value in {"http": proxy, "https": proxy, "all": proxy, "no": "127.0.0.1"}.items():
            patch.setenv(f"{name}_proxy", value)
            patch.setenv(f"{name}_proxy".upper(), value)
        patch.delenv("SIDLAB_MIRROR", raising=False)
        patch.setenv("MPLCONFIGDIR", str(tmp_path_factory.mktemp("matplotlib")))  # fonts are listed once
        _move_user_cache(patch, tmp_path_factory.mktemp("user"))
        yield


@pytest.fixture(autouse=True)
def user_cache(monkeypatch, tmp_path_factory):
    """No test sees what the user, or another test, has downloaded."""
    _move_user_cache(monkeypatch, tmp_path_factory.mktemp("user"))


def _move_user_cache(patch, folder):
    names = {"darwin": "HOME", "win32": "WIN_PD_OVERRIDE_LOCAL_APPDATA"}
    for name in "XDG_CACHE_HOME", names.get(sys.platform, "XDG_CACHE_HOME"):
        patch.setenv(name, str(folder))


@pytest.fixture(scope="session")
def write_tiny_network():
    return runpy.run_path(str(Path(__file__).with_name("tiny_network.py")))["write_tiny_network"]


@pytest.fixture(scope="session")
def tiny_network(write_tiny_network, tmp_path_factory):
    """The path of an ONNX file, for `system.CAMPP.extractor.path`."""
    return write_tiny_network(tmp_path_factory.mktemp("network") / "tiny.onnx")

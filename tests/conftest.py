import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def write_tiny_network():
    return runpy.run_path(str(Path(__file__).with_name("tiny_network.py")))["write_tiny_network"]


@pytest.fixture(scope="session")
def tiny_network(write_tiny_network, tmp_path_factory):
    """The path of an ONNX file, for `system.CAMPP.extractor.path`."""
    return write_tiny_network(tmp_path_factory.mktemp("network") / "tiny.onnx")

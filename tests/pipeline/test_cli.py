"""The command line on other people's terminals and machines."""

import os
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from numba.core import caching
from requests.utils import get_environ_proxies

from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.runtime.locations import user_folder
from sidlab.stages.runtime.progress import printable
from sidlab.stages.runtime.simd import kernel


def test_the_version_is_the_distributions(sidlab):
    assert sidlab("--version").out == f"sidlab {version('sidlab')}\n"


def test_fetch_names_what_is_in_place_and_refuses_a_misspelling(sidlab):
    folder = Path(os.environ["SIDLAB_DATA"], "speechocean762")
    folder.mkdir(parents=True)
    assert sidlab("fetch", "speechocean762").out == f"{folder}\n"
    assert "Choose from" in sidlab("fetch", "speechocean", status=1).err


def test_escapes_in_names_are_spelt_out(sidlab, capfd):
    assert (
        printable("José 화자\t\n\x1b[2J\r\x9b\u202e\udcff") == "José 화자\t\n" + r"\x1b[2J\r\x9b\u202e\udcff"
    )
    assert r"a\x1b[2J" in sidlab("init", "a\x1b[2J").out
    assert r"a\x1b[2J" in sidlab("init", "a\x1b[2J", status=1).err
    with pytest.raises(SystemExit):
        sidlab("cache", "list", "a\x1b[2J")
    assert r"a\x1b[2J" in capfd.readouterr().err


@pytest.mark.parametrize("encoding", ["cp949", "ascii"])
def test_what_the_terminal_cannot_show_is_spelt_out(shell, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    assert r"a-b\xe9" in shell(sys.executable, "-m", "sidlab.pipeline", "init", "a–bé").out


@pytest.mark.parametrize("start", ["---\n", "\ufeff", "\ufeff%YAML 1.1\r\n---\r\n", "# Mine.\n\n"])
def test_an_experiment_file_may_start_as_editors_start_it(sidlab, start):
    Path("conf/experiment").mkdir(parents=True)
    Path("conf/experiment/mine.yaml").write_bytes(f"{start}# @package _global_\nseed: 7\n".encode())
    assert yaml.safe_load(sidlab("run", "-c", "experiment=mine").out)["seed"] == 7


def test_a_kernel_needs_no_writable_folder(monkeypatch):
    def read_only(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", read_only)
    assert kernel(lambda number: number + 1)(1) == 2


def test_tests_have_neither_the_network_nor_the_users_downloads(tmp_path_factory):
    assert user_folder().is_relative_to(tmp_path_factory.getbasetemp())
    proxies = get_environ_proxies("https://example.invalid")  # only looks at the environment
    assert proxies["https"].startswith("http://127.0.0.1:")


def test_audio_can_write_all_the_tests(sidlab, small):
    sidlab("audio", "out", *small, "noise.snr=[]", "--tests", "all")
    assert len(list(Path("out/seed0_clean").iterdir())) == len(Plan.of(small).report.trials.utterances) > 8


def test_a_run_names_its_folder_once(sidlab, small):
    out = sidlab("run", *small, "report.figures=false", "output=out").out
    assert out.endswith("|\n\nResults: out\n")

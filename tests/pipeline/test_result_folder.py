"""A rerun replaces sidlab's files, whole, and never the user's."""

import json
import shutil
from pathlib import Path

import pytest

from sidlab.pipeline.steps.runner import Runner


@pytest.fixture
def rerun(sidlab, small, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("SIDLAB_CACHE", str(tmp_path_factory.getbasetemp() / "store of reruns"))
    sidlab("run", *small, "output=out")
    return lambda *overrides, **options: sidlab("run", *small, "output=out", *overrides, **options)


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("first_release", [False, True])
def test_only_sidlabs_files_are_replaced(rerun, tables, first_release):
    if first_release:  # which listed no scores
        shutil.copy("out/provenance.json", "out/scores/provenance.json")
    names = ["mine.csv", "scores/mine.csv", "figures/mine.svg", "scores/FULL/seed0_10dB_rotate copy.npz"]
    for name in names:
        shutil.copy("out/scores/FULL/seed0_10dB_rotate.npz", f"out/{name}")
    users = {name: tables("out")[name] for name in names}
    rerun("noise.snr=5")
    rerun("noise.snr=5", "output=fresh")
    assert tables("out") == tables("fresh") | users


def test_a_users_file_under_a_name_that_is_now_wanted_stops_the_writing(rerun, tables):
    Path("out/scores/FULL/seed0_5dB_rotate.npz").write_text("mine")
    before = tables("out")
    assert "did not write: out/scores/FULL/seed0_5dB_rotate.npz" in rerun("noise.snr=5", status=1).err
    assert tables("out") == before


def test_an_interruption_leaves_the_earlier_result_whole(rerun, tables, monkeypatch):
    before = tables("out")
    monkeypatch.setattr(Runner, "export", interrupt)
    rerun("noise.snr=5", status=130)
    assert tables("out") == before


def test_a_half_replaced_folder_is_marked_and_the_next_run_mends_it(rerun, tables, monkeypatch):
    before, move = tables("out"), shutil.move
    with monkeypatch.context() as patch:
        patch.setattr(
            shutil, "move", lambda old, new: interrupt() if new.name == "speakers.csv" else move(old, new)
        )
        rerun("noise.snr=5", status=130)
    assert Path("out/.unfinished").exists()
    rerun()
    assert tables("out") == before


def test_a_list_of_files_cannot_reach_outside_its_folder(rerun):
    outside = Path("thesis.tex").absolute()
    outside.touch()
    provenance = json.loads(Path("out/provenance.json").read_text())
    provenance["files"] += ["../thesis.tex", str(outside)]
    Path("out/provenance.json").write_text(json.dumps(provenance))
    rerun()
    assert outside.exists()

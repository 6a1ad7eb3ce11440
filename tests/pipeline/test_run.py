"""One run, from overrides to its result folder."""

import csv
import json
import os
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sidlab.pipeline import SidlabError, run

REAL_DATA = Path(os.environ.get("SIDLAB_DATA") or "data").absolute()


def rows(folder):
    with Path(folder, "accuracy.csv").open() as file:
        return list(csv.DictReader(file))


def test_the_table_counts_the_stored_scores(small):
    result = run([*small, "systems=[FULL,LR_3,FRS+RSS]", "noise.snr=0"])
    assert result.folder.parent == Path("outputs")
    for system in "FULL", "LR_3", "FRS+RSS":
        stored = np.load(result.folder / "scores" / system / "seed0_0dB_rotate.npz")
        wrong = stored["speakers"][stored["scores"].argmax(axis=1)] != stored["spoken_by"]
        table = {
            row["noise"]: int(row["errors"])
            for row in rows(result.folder)
            if (row["system"], row["snr"]) == (system, "0")
        }
        assert table == {noise: wrong[stored["noises"] == noise].sum() for noise in stored["noises"]}
        assert result.metrics[f"{system}/0dB"] == pytest.approx(100 - 100 * wrong.mean(), abs=0.01)
    assert result.metrics["FULL/clean"] > max(60, result.metrics["FULL/0dB"])
    assert "The speech is synthetic" in (result.folder / "report.md").read_text()


def test_no_byte_depends_on_the_threads_or_on_the_other_systems(sidlab, small, tables, monkeypatch):
    for threads, systems in ("1", "[FULL+RFS]"), ("3", "[FULL+RFS]"), ("2", "[FULL,CFR_2,FULL+RFS]"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        monkeypatch.setenv("SIDLAB_CACHE", f"store{threads}")
        sidlab("run", *small, f"systems={systems}", f"output={threads}")
    assert tables("1") == tables("3")
    assert tables("1/scores/FULL+RFS") == tables("2/scores/FULL+RFS")


def test_rotation_gives_the_same_audio_as_the_grid(small):
    rotate = np.load(run(small).folder / "scores/FULL/seed0_10dB_rotate.npz")
    grid = run([*small, "noise.schedule=grid"]).folder
    assert len(set(rotate["noises"])) == 8
    for test, noise in enumerate(rotate["noises"]):
        assert (
            np.load(grid / f"scores/FULL/seed0_10dB_{noise}.npz")["scores"][test] == rotate["scores"][test]
        ).all()


def test_mce_reports_its_curve_and_what_validation_chose():
    result = run(
        ["experiment=mce", "corpus.speakers=4", "corpus.utterances=10", "ubm.mixtures=4", "mce.epochs=2"]
    )
    report = (result.folder / "report.md").read_text()
    assert "For GMM with seed 0, validation chose" in report
    assert "## MCE training" in report


def test_odd_names_stay_text_and_caveats_are_stated(record):
    record("화자 =1,2", ["=1+1", "a|b", "007", "7", "NA"])
    result = run(
        [
            "corpus=folder",
            "corpus.path=화자 =1,2",
            "system=FULL",
            "ubm.mixtures=4",
            "noise.snr=0",
            "scoring=fast",
            "noise.trim=true",
        ]
    )
    assert (result.folder / "speakers.csv").read_text().splitlines()[0].endswith(",007,7,'=1+1,NA,a|b")
    report = (result.folder / "report.md").read_text()
    assert all(caveat in report for caveat in ("unsplit", "fast mode", "trimmed"))


def test_an_output_replaces_only_an_earlier_result(small):
    Path("mine").mkdir()
    Path("mine/report.md").write_text("my thesis")
    Path("mine/provenance.json").write_text('{"format": 1, "versions": {}, "files": ["report.md"]}')
    with pytest.raises(SidlabError, match="not a result folder"):
        run([*small, "output=mine"])
    assert Path("mine/report.md").read_text() == "my thesis"

    run([*small, "output=out", "system=FRS+RSS"])
    Path("out/figures/notes.txt").write_text("kept")
    run([*small, "output=out"])
    listed = json.loads(Path("out/provenance.json").read_text())["files"]
    figures = {path.relative_to("out").as_posix() for path in Path("out/figures").iterdir()}
    assert figures - set(listed) == {"figures/notes.txt"}
    assert not Path("out/scores/FRS+RSS").exists()


def test_bad_audio_and_bad_noise_are_refused_before_training(sidlab, record):
    record("corpus", "abc")
    Path("noise").mkdir()
    soundfile.write("noise/quiet.wav", np.zeros(8000), 8000)
    outcome = sidlab(
        "run", "corpus=folder", "corpus.path=corpus", "noise=recorded", "noise.path=noise", status=1
    )
    assert "quiet.wav" in outcome.err
    assert set(outcome.computed) <= {"corpus"}

    Path("corpus/a/0.wav").write_bytes(b"")
    Path("corpus/b/5.wav").write_bytes(Path("corpus/b/0.wav").read_bytes())
    outcome = sidlab("run", "corpus=folder", "corpus.path=corpus", status=1)
    assert "a/0.wav" in outcome.err
    assert set(outcome.computed) <= {"corpus"}


def test_the_threshold_is_set_without_the_test(record):
    record("corpus", [f"s{number:02}" for number in range(16)], 8)
    overrides = [
        "experiment=open_set",
        "corpus=folder",
        "corpus.path=corpus",
        "system=FULL+T",
        "ubm.mixtures=8",
        "noise.snr=[]",
    ]

    def galleries():
        folder = run(overrides).folder
        trials, scores = (
            (folder / "scores" / name).read_text().splitlines()
            for name in ("trials", "FULL+T/seed0_clean.txt")
        )
        assert len(trials) == len(scores) == 12 * 16 * 4
        return set(Path(".sidlab/store/entries").glob("map*"))

    before = galleries()
    for test in Path("corpus").glob("*/7.wav"):
        soundfile.write(test, soundfile.read(test)[0][::-1], 8000)
    assert len(before) == 1
    assert galleries() == before


@pytest.mark.skipif(not (REAL_DATA / "speechocean762").exists(), reason="needs speechocean762 in SIDLAB_DATA")
def test_map_on_real_speech_gives_the_committed_result(monkeypatch):
    monkeypatch.setenv("SIDLAB_DATA", str(REAL_DATA))
    committed = json.loads(
        (Path(__file__).parents[2] / "results/speechocean762/mce/metrics.json").read_text()
    )
    metrics = run(["experiment=mce", "corpus=speechocean762", "system=MAP"]).metrics
    assert metrics["MAP/clean"] == pytest.approx(committed["MAP/clean"], abs=1)

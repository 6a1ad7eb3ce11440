"""What `sidlab compare` accepts as a side."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from sidlab.pipeline.runs.comparison import compare_sides
from sidlab.pipeline.runs.single import headline, run
from sidlab.stages.reporting.stored import read_runs
from sidlab.stages.reporting.table import Table


def test_folders_and_revisions(sidlab, shell, small):
    shell("git", "init")
    for mixtures in 1, 8:
        sidlab("run", *small, f"ubm.mixtures={mixtures}", "output=results/demo/one")
        shell("git", "add", "results")
        shell("git", "commit", "-m", "results")
    one = "results/demo/one"
    for a, b in (
        ("HEAD~1", "HEAD"),
        ("HEAD~1", one),
        ("HEAD~1", "results"),
        (f"HEAD~1:{one}", one),
        ("HEAD~1:results", "results"),
    ):
        assert ["ubm.mixtures", "|", "1", "|", "8", "|"] in [
            line.split()[1:] for line in sidlab("compare", a, b).out.splitlines()
        ]
    assert sidlab("compare", "HEAD", "HEAD").out == f"Unchanged: {one}\n"
    assert "neither a folder" in sidlab("compare", "nowhere", "HEAD", status=1).err
    assert "holds no results" in sidlab("compare", ".git", "HEAD", status=1).err


def test_an_outside_score_matrix(sidlab, small):
    sidlab("run", *small, "output=ours")
    stored = np.load("ours/scores/FULL/seed0_clean.npz")
    lines = [
        ["utterance", *stored["speakers"]],
        *([u, *map(str, -s)] for u, s in zip(stored["utterances"], stored["scores"], strict=True)),
    ]
    Path("backwards.csv").write_text("\n".join(map(",".join, lines)))
    row = next(
        line
        for line in sidlab("compare", "ours", "backwards.csv").out.splitlines()
        if line.startswith("| FULL")
    )
    cells = row.replace(" ", "").split("|")
    accuracy = 100 * np.mean(stored["speakers"][stored["scores"].argmin(axis=1)] == stored["spoken_by"])
    assert (cells[2], cells[5], cells[-2]) == ("backwards", f"{accuracy:.1f}", "yes")
    assert "scores/" in sidlab("compare", "backwards.csv", "backwards.csv", status=1).err


@pytest.mark.parametrize(("version", "channel"), [(1, "none"), (2, "telephone")])
def test_results_of_every_release_open(version, channel):
    folder = Path(__file__).with_name(f"version_{version}_results")
    runs = read_runs({path.name: path.read_bytes() for path in folder.iterdir()}, folder.name)
    rows = Table.from_csv((folder / "accuracy.csv").read_bytes()).records()
    assert set(runs) == {("FULL", 0, (channel, None)), ("FULL", 0, (channel, 10))}
    assert runs["FULL", 0, (channel, 10)].counts.errors.sum() == sum(
        int(row["errors"]) for row in rows if row["snr"]
    )
    assert "No change" in compare_sides(str(folder), str(folder))


def test_an_unfinished_folder_is_refused(sidlab):
    old = Path(__file__).with_name("version_1_results")
    shutil.copytree(old, "results/one")
    Path("results/one/.unfinished").touch()
    for side in "results/one", "results":
        assert "one is unfinished" in sidlab("compare", old, side, status=1).err


def test_outside_scores_join_a_run_and_are_keyed_by_content(sidlab, small):
    sidlab("run", *small, "report.figures=false", "output=ours")
    split = Table.from_csv(Path("ours/split.csv").read_bytes()).records()
    speakers = {row["speaker"] for row in split if row["role"] == "enroll"}
    tests = [row for row in split if row["role"] == "test"]
    for sign, accuracy in (1, 100), (-1, 0):
        lines = (
            f"{name} {row['utterance']} {sign * (name == row['speaker'])}"
            for row in tests
            for name in speakers
        )
        Path("theirs.txt").write_text("\n".join(lines))
        result = run([*small, "report.figures=false", "+report.outside.THEIRS=theirs.txt"])
        assert result.metrics["THEIRS/clean"] == accuracy
    assert headline(result.folder).splitlines()[-1].startswith("| THEIRS")

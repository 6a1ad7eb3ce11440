"""What `sidlab compare` accepts as a side."""

from pathlib import Path

import numpy as np

from sidlab.pipeline.runs.comparison import compare_sides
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


def test_version_1_results_still_open():
    folder = Path(__file__).with_name("version_1_results")
    runs = read_runs({path.name: path.read_bytes() for path in folder.iterdir()}, "version 1")
    rows = Table.from_csv((folder / "accuracy.csv").read_bytes()).records()
    assert set(runs) == {("FULL", 0, ("none", None)), ("FULL", 0, ("none", 10))}
    assert runs["FULL", 0, ("none", 10)].counts.errors.sum() == sum(
        int(row["errors"]) for row in rows if row["snr"]
    )
    assert "No change" in compare_sides(str(folder), str(folder))

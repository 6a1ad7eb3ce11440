"""Other toolkits' scores: their numbers, and their place in a report."""

import json
from dataclasses import replace

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.results import Trials
from sidlab.stages.reporting.kaldi import scores_text
from sidlab.stages.reporting.outside import read_outcomes
from sidlab.stages.reporting.report import Report

TWO = Trials(("a", "b"), ("u", "v"), ("a", "b"), {})


def read(folder, cells, delimiter=","):
    lines = [("utterance", "a", "b"), ("u", *cells[:2]), ("v", *cells[2:])]
    (folder / "s.csv").write_text("\n".join(delimiter.join(f'"{cell}"' for cell in line) for line in lines))
    return read_outcomes("s", folder / "s.csv", TWO)[0].scores().ravel().tolist()


@pytest.mark.parametrize(
    ("cells", "delimiter", "expected"),
    [
        (["-1,531", "-998.5", "-12", "1e3"], ",", [-1531, -998.5, -12, 1000]),
        (["-1,531", "-2,000,100", "-12", "7"], ",", [-1531, -2000100, -12, 7]),
        (["-1,531", "-0,998", "-12", "1,5e3"], ",", [-1.531, -0.998, -12, 1500]),
        (["-1.531", "-1.200,5", "-12", "3,25"], ";", [-1531, -1200.5, -12, 3.25]),
        (["-1.531", "-9.980", "-12", "1.000"], ",", [-1.531, -9.98, -12, 1]),
        (["-1.531", "-9.980", "-2.000", "1.000"], ";", [-1.531, -9.98, -2, 1]),
    ],
)
def test_a_file_has_one_notation(tmp_path, cells, delimiter, expected):
    assert read(tmp_path, cells, delimiter) == expected


@pytest.mark.parametrize(
    ("cells", "delimiter"),
    [
        (["-998", "-1,531", "-1,200", "-950"], ","),
        (["-998", "-1.531", "-1.200", "-950"], ";"),
        (["-1.5", "-1,53", "-1", "-2"], ","),
    ],
)
def test_a_doubtful_number_is_refused_by_its_cell(tmp_path, cells, delimiter):
    with pytest.raises(SidlabError, match=rf"score {cells[1]} of u \(clean\) against b"):
        read(tmp_path, cells, delimiter)


def kaldi_files(results, folder):
    """The last system's scores, shuffled."""
    paths = {}
    for each in results.outcomes[-3:]:
        key = "clean" if each.snr is None else f"{each.snr:g}dB"
        lines = scores_text(results.trials, each.scores()).splitlines()
        paths[key] = folder / f"{key}.txt"
        paths[key].write_text("\n".join(np.random.default_rng(0).permutation(lines)), "utf-8")
    return paths


def test_kaldi_scores_give_what_the_same_system_gives_inside(make_results, tmp_path, figures):
    results = make_results(speakers=("a b", "5%", "김", *"cdefg"), strangers=("x", "y"))
    report = Report("Title", "open_set", "THEIRS", outside={"THEIRS": kaldi_files(results, tmp_path)})
    files = report(results)
    metrics = json.loads(files["metrics.json"])
    theirs = {key.partition("/")[2]: value for key, value in metrics.items() if key.startswith("THEIRS/")}
    assert {"clean", "mean_in_noise", "5dB/eer", "20dB/min_dcf"} < theirs.keys()
    assert theirs == {key: metrics[f"FRS+RSS/{key}"] for key in theirs}
    assert files["report.md"].count(b"+0.0 (p 1.000)") == 4
    assert all("THEIRS" in [text.get_text() for text in each.legends[0].texts] for each in figures)
    assert len(report.files) == 3


@pytest.mark.parametrize("layout", ["mixtures", "mce", "multiband", "open_set", "channels"])
@pytest.mark.parametrize("baseline", ["FULL", "THEIRS"])
def test_a_condition_that_they_lack_is_a_gap(make_results, tmp_path, layout, baseline):
    results = make_results(seeds=(3, 4), strangers=("x",))
    outside = {"THEIRS": kaldi_files(results, tmp_path)["clean"]}
    files = Report("Title", layout, baseline, outside=outside, figures=False)(results)
    keys = [key for key in json.loads(files["metrics.json"]) if key.startswith("THEIRS")]
    assert keys
    assert all(key.startswith("THEIRS/clean") for key in keys)
    assert b"nan" not in files["report.md"] + files["tables.tex"]
    assert files["accuracy.csv"].count(b"THEIRS") == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[1:], "missing trials: s00 s00-0"),
        (lambda lines: [*lines, lines[0]], "repeated trials: s00 s00-0"),
        (lambda lines: [*lines, "s00-0 s00 1"], "unknown speakers or tests: s00-0 s00"),
        (lambda lines: ["s00 s00-0 -1,531", *lines[1:]], "finite number: s00 s00-0 -1,531"),
    ],
)
def test_bad_kaldi_scores_are_refused_by_name(make_results, tmp_path, spoil, message):
    results = make_results()
    lines = scores_text(results.trials, results.outcomes[0].scores()).splitlines()
    (tmp_path / "scores").write_text("\n".join(spoil(lines)))
    with pytest.raises(SidlabError, match=message):
        read_outcomes("X", tmp_path / "scores", results.trials)


def test_scores_of_other_conditions_are_refused(make_results, tmp_path):
    paths = kaldi_files(make_results(), tmp_path)
    report = Report("Title", "noise", figures=False)
    for outside, settings, message in (
        ({"FULL": paths}, {}, "name of a system"),
        ({"X": paths}, {"snrs": (None,)}, r"X\.20dB is no condition"),
        ({"X": paths}, {"grid": True}, "grid of noises"),
        ({"X": paths["clean"]}, {"channels": ("room",)}, "This run has room, room/20dB"),
    ):
        with pytest.raises(SidlabError, match=message):
            replace(report, outside=outside)(make_results(**settings))

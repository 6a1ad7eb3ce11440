"""Tables and plots as a paper uses them."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.table import Table

NINE = ("FULL", "CFR_2", "CFR_3", "CFR_4", "FRS_3", "LR_3", "FULL+RFS", "CFR+RFS", "MINE")


def test_each_table_has_a_file_a_label_a_caption_and_its_best_in_bold(make_results):
    report = Report(
        "My title", "noise", names={"FULL": "Base"}, captions={"by_sex": "5% mine"}, figures=False
    )
    files = report(make_results())
    tables = {name: content.decode() for name, content in files.items() if name.startswith("tables/")}
    for pattern in r"\\label\{.*\}", r"\\caption\{.*?\}\\label":
        found = [re.search(pattern, text)[0] for name, text in tables.items() if "_full" not in name]
        assert len(set(found)) == len(found) == files["report.md"].count(b"\n| ---")
    assert not any("resizebox" in text or r"\toprule" not in text for text in tables.values())
    assert r"\caption{5\% mine}\label{tab:toy-my-title:by_sex}" in tables["tables/by_sex.tex"]
    assert "Synthetic speech and noise" in tables["tables/accuracy.tex"]
    base, better = (
        line for line in tables["tables/accuracy.tex"].splitlines() if line.startswith(("Base", "FRS"))
    )
    assert (base.count("textbf"), better.count("textbf")) == (0, 4)
    assert "(" not in base
    assert b"FULL" not in files["report.md"]
    assert b"Base" not in files["accuracy.csv"] + files["metrics.json"]
    with pytest.raises(SidlabError, match="label"):
        Report("Title", "noise", label="a}")


def test_fewer_errors_are_better(make_results):
    table = Report("Title", "mce", figures=False)(make_results(snrs=(None,)))["tables/errors.tex"].decode()
    assert re.search(r"FRS\+RSS & \\textbf\{\d+\} & \\textbf", table)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("separate", [False, True])
def test_every_table_fits_its_column_in_a_paper_elsewhere(make_results, awkward_names, tmp_path, separate):
    names = (
        *(name for name in awkward_names if name.isascii()),
        "#{^~}",
        "a\rb\x1b[0m",
        "-".join(["W" * 12] * 3),
    )
    systems = (*NINE, *names[-3:], *(f"FULL-no-setting-{number}" for number in range(55)))
    results = make_results(
        systems, (None, 20.0, 10.0, 5.0), speakers=names, strangers=("x",), tests=2, skill=0
    )
    report = Report("Title", "multiband", paper=True, ablation_of=("FULL",), figures=False)
    inputs = ""
    for name, content in report(results).items():
        if name.startswith("tables/" if separate else "tables.tex"):
            (tmp_path / "results" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "results" / name).write_bytes(content)
            inputs += rf"\input{{results/{name}}}\clearpage"
    (tmp_path / "paper.tex").write_text(
        r"\documentclass[twocolumn]{article}\textwidth 165mm\textheight 235mm\columnsep 5mm"
        + r"\usepackage{booktabs}" * separate
        + rf"\begin{{document}}{inputs}\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-draftmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert not re.search("Overfull|too large|multiply", log)


def test_control_characters_break_no_file(make_results):
    speakers = ("a\rb", "c\x1b[2Jd", "e\r\nf", "g\x00h", "i\x85j")
    files = Report("Title\x1b", "noise", figures=False)(
        make_results(("x\ry", "z\x1b"), speakers=speakers, skill=0)
    )
    assert Table.from_csv(files["speakers.csv"]).header[8:] == list(speakers)
    assert {row["system"] for row in Table.from_csv(files["accuracy.csv"]).records()} == {"x\ry", "z\x1b"}
    for name, content in files.items():
        if name.endswith((".md", ".tex")):
            assert content.decode().replace("\n", "").isprintable(), name


def test_plots_fit_a_column_and_a_system_keeps_its_look(make_results, figures):
    Report("Title", "noise", width_mm=70, names={"MINE": "Ours"})(make_results(NINE, skill=0))
    looks = {}
    for figure in figures:
        assert figure.get_figwidth() * 25.4 == pytest.approx(70)
        assert all(2 <= len(axes.lines) <= 5 for axes in figure.axes)
        for legend in figure.legends:
            box = legend.get_window_extent()
            assert 0 <= box.x0 < box.x1 <= figure.bbox.x1
            for text, line in zip(legend.get_texts(), legend.legend_handles, strict=True):
                look = line.get_color(), line.get_marker()
                assert looks.setdefault(text.get_text(), look) == look
    assert looks.keys() == {*NINE[:-1], "Ours"}
    assert len(set(looks.values())) == 9
    assert Style(["CFR_2", "ROBUST"]).number("ROBUST") == Style(["ROBUST"]).number("ROBUST")


def test_nothing_is_drawn_that_would_show_nothing(make_results, figures):
    Report("Title", "open_set")(make_results(("A",), (None,), skill=50))
    assert not figures
    Report("Title", "noise")(make_results(("A", "B"), (None,), skill=50))
    [figure] = figures
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == ["A", "B"]


def test_text_for_one_corpus_is_shown_for_that_corpus(make_results):
    report = Report("Title", "noise", introduction_for={"librispeech": "A caveat."}, figures=False)
    assert b"A caveat." not in report(make_results())["report.md"]
    assert b"A caveat." in report(replace(make_results(), corpus="LibriSpeech test-clean"))["report.md"]


def test_each_of_several_systems_has_its_ablation(make_results):
    report = Report("Title", "noise", ablation_of=("A", "B"), figures=False)
    text = report(make_results(("A", "B", "A-no-x", "B-no-y")))["report.md"]
    parts = text.split(b"## Ablation of")
    assert [(b"A-no-x" in part, b"B-no-y" in part) for part in parts] == [(0, 0), (1, 0), (0, 1)]

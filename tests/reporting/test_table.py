import csv
import io

import numpy as np
from markdown_it import MarkdownIt

from sidlab.stages.evaluation.results import Trials
from sidlab.stages.reporting.kaldi import scores_text, trials_text
from sidlab.stages.reporting.latex import latex
from sidlab.stages.reporting.table import Table


def test_csv_holds_no_formula_and_reads_back(awkward_names):
    names = [*awkward_names, "-5", "-5+1", "@x", "+x", " =x", "\tx", "'t Hooft", "'-5", "''=x", "a\nb"]
    content = Table(["name"], [[name] for name in names]).csv()
    assert [row["name"] for row in Table.from_csv(content).records()] == names
    cells = [cell for [cell] in csv.reader(io.StringIO(content.decode()))]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == ["-5"]
    assert {"007", "NA", "'t Hooft"} < set(cells)


def test_markdown_renders_names_as_typed(awkward_names):
    text = Table(["name"], [[name] for name in awkward_names]).markdown()
    cells = [token.children for token in MarkdownIt().enable("table").parse(text) if token.children]
    assert [[(part.type, part.content) for part in cell] for cell in cells[1:]] == [
        [("text", name)] for name in awkward_names
    ]
    assert r"\$x\$" in text


def test_latex_escapes():
    assert r"a\_b\% & \$x\$ & a\textbar{}b & $-$1 $\pm$ 2 \\" in latex(
        Table("wxyz", [["a_b%", "$x$", "a|b", "-1 ± 2"]]), "", "", 80, False, False
    )


def test_kaldi_files_keep_each_id_in_one_field():
    trials = Trials(("a b", "a%20b"), ("u\t1", "u2"), ("a b", "stranger"), {})
    assert trials_text(trials).splitlines() == [
        "a%20b u%091 target",
        "a%2520b u%091 nontarget",
        "a%20b u2 nontarget",
        "a%2520b u2 nontarget",
    ]
    scores = np.random.default_rng(0).normal(size=(2, 2)).astype(np.float32)
    lines = [line.split() for line in scores_text(trials, scores).splitlines()]
    assert [line[:2] for line in lines] == [line.split()[:2] for line in trials_text(trials).splitlines()]
    assert np.array_equal(np.float32([line[2] for line in lines]), scores.ravel())

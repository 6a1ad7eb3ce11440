"""DVC, in a workspace that `sidlab init` made."""

import re
from pathlib import Path

import pytest
import yaml

from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.workspace.init import dvc_yaml

SMALL = ["corpus.speakers=6", "corpus.utterances=6"]


@pytest.fixture
def workspace(sidlab, monkeypatch):
    sidlab("init", "my lab")
    monkeypatch.chdir("my lab")
    params = yaml.safe_load(Path("params.yaml").read_text())
    Path("params.yaml").write_text(yaml.safe_dump(params | {"overrides": SMALL}))


def ran(outcome):
    return re.findall(r"Running stage '(\w+)@", outcome.out)


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def test_the_projects_dvc_yaml_is_the_graph():
    assert (Path(__file__).parents[2] / "dvc.yaml").read_text() == dvc_yaml()


def test_init_overwrites_nothing(sidlab, workspace):
    before = Path("params.yaml").read_text()
    assert "params.yaml" in sidlab("init", ".", status=1).err
    assert Path("params.yaml").read_text() == before


def test_a_bad_params_file_is_explained(sidlab, workspace):
    edit("params.yaml", "corpus: demo", "corpos: demo")
    assert "nothing reads corpos" in sidlab("plan", status=1).err


def test_edits_rerun_just_the_stages_that_they_affect(shell, sidlab, workspace):
    assert sorted(ran(shell("dvc", "repro"))) == sorted(STAGES)
    assert not ran(shell("dvc", "repro"))
    assert not sidlab("run", "experiment=mine", *SMALL).computed
    assert set(re.findall(r'"(\w+)@mine"', shell("dvc", "dag", "--dot").out)) == set(STAGES)
    shell("git", "add", ".")
    shell("git", "commit", "-m", "first")

    edit("conf/experiment/mine.yaml", "snr: [10]", "snr: [10, 0]")
    assert ran(shell("dvc", "repro")) == ["scoring", "report"]
    assert "MINE/0dB" in shell("dvc", "metrics", "diff").out
    assert "noise.snr" in sidlab("compare", "HEAD", "results").out
    shell("dvc", "plots", "diff")
    assert "accuracy" in Path("dvc_plots/index.html").read_text()

    edit("my_front_end.py", "1e-12", "1e-6")
    assert list(shell("dvc", "repro").computed.items()) == [
        ("features", 2),
        ("ubm", 1),
        ("map", 1),
        ("scoring", 3),
        ("report", 1),
    ]


def test_a_second_clone_pulls_and_computes_nothing(shell, sidlab, workspace, tables, tmp_path, monkeypatch):
    shell("dvc", "remote", "add", "--default", "shelf", tmp_path / "remote")
    shell("dvc", "repro")
    shell("dvc", "push")
    shell("git", "add", ".")
    shell("git", "commit", "-m", "first")
    expected = tables("results")
    shell("git", "clone", ".", tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    shell("dvc", "pull")
    assert not ran(shell("dvc", "repro"))
    assert tables("results") == expected
    assert not sidlab("run", "experiment=mine", *SMALL).computed

    outcome = shell("dvc", "exp", "run", "-S", f"overrides={[*SMALL, 'map.relevance=4']}")
    assert list(outcome.computed) == ["map", "scoring", "report"]
    assert yaml.safe_load(Path("results/demo/mine/config.yaml").read_text())["map"]["relevance"] == 4


def test_two_sweeps_and_a_repro_do_no_work_twice(start, finish, workspace):
    sweep = ["sidlab", "run", "-m", "experiment=mine", *SMALL]
    processes = [start(*sweep, "seed=0,1"), start(*sweep, "seed=1,0"), start("dvc", "repro")]
    log = "".join(finish(process).err for process in processes)
    computed = sum(int(count or 1) for count in re.findall(r": computed .*?(?: × (\d+))? in ", log))
    assert computed == len(list(Path(".sidlab/store/entries").iterdir()))
    assert len(list(Path("outputs").glob("*/report.md"))) == 2

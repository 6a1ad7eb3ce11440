"""DVC, in a workspace that `sidlab init` made."""

import re
import shutil
from pathlib import Path

import pytest
import yaml

from sidlab.pipeline.runs import folder
from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.workspace.init import dvc_yaml

SMALL = ["corpus.speakers=6", "corpus.utterances=6"]
RESULTS = Path("results/demo/mine")
OLD = Path(__file__).with_name("version_1_dvc.yaml")


@pytest.fixture
def workspace(sidlab, monkeypatch):
    sidlab("init", "my lab")
    monkeypatch.chdir("my lab")
    params = yaml.safe_load(Path("params.yaml").read_text())
    Path("params.yaml").write_text(yaml.safe_dump(params | {"overrides": SMALL}))


def ran(outcome):
    return re.findall(r"Running stage '(?!plan)(\w+)", outcome.out)


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def users_files():
    paths = [
        RESULTS / name
        for name in ("figures/mine.svg", "scores/mine.csv", "scores/FULL/mine.npz", "notes.txt")
    ]
    for path in paths:
        path.write_text("mine")
    return paths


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
    assert set(re.findall(r'"(\w+)(?:@mine)?"', shell("dvc", "dag", "--dot").out)) == {"plan", *STAGES}
    shell("git", "add", ".")
    shell("git", "commit", "-m", "first")

    users = users_files()
    edit("conf/experiment/mine.yaml", "snr: [10]", "snr: [10, 0]")
    assert ran(shell("dvc", "repro")) == ["scoring", "report"]
    assert all(path.read_text() == "mine" for path in users)
    assert "MINE/0dB" in shell("dvc", "metrics", "diff").out
    assert "noise.snr" in sidlab("compare", "HEAD", "results").out
    shell("dvc", "plots", "diff")
    assert "accuracy" in Path("dvc_plots/index.html").read_text()

    edit("my_front_end.py", "1e-12", "1e-6")
    computed = shell("dvc", "repro").computed
    assert list(computed) == ["features", "ubm", "map", "scoring", "report"]
    assert computed["ubm"] == 1  # MINE's, and not FULL's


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

    users = users_files()
    outcome = shell("dvc", "exp", "run", "-S", f"overrides={[*SMALL, 'map.relevance=4']}")
    assert list(outcome.computed) == ["map", "scoring", "report"]
    assert yaml.safe_load(Path("results/demo/mine/config.yaml").read_text())["map"]["relevance"] == 4
    assert all(path.exists() for path in users)


def test_two_sweeps_and_a_repro_do_no_work_twice(start, finish, workspace):
    sweep = ["sidlab", "run", "-m", "experiment=mine", *SMALL]
    processes = [start(*sweep, "seed=0,1"), start(*sweep, "seed=1,0"), start("dvc", "repro")]
    log = "".join(finish(process).err for process in processes)
    computed = sum(int(count or 1) for count in re.findall(r": computed .*?(?: × (\d+))? in ", log))
    assert computed == len(list(Path(".sidlab/store/entries").iterdir()))
    assert len(list(Path("outputs").glob("*/report.md"))) == 2


def test_dvc_deletes_nothing_under_results():
    report = yaml.safe_load(dvc_yaml())["stages"]["report"]["do"]
    outputs = [
        each for kind in ("outs", "metrics", "plots") for each in report[kind] if "results/" in str(each)
    ]
    assert all(options["persist"] for output in outputs for options in output.values())


def test_an_edit_to_one_experiment_changes_no_key_of_another(sidlab, workspace):
    def keys():
        sidlab("plan")
        return yaml.safe_load(Path("artifacts/plan.json").read_text())

    shutil.copy("conf/experiment/mine.yaml", "conf/experiment/other.yaml")
    edit("params.yaml", "- mine", "- mine\n- other")
    before = keys()
    edit("conf/experiment/other.yaml", "snr: [10]", "snr: [0]")
    after = keys()
    assert after["mine"] == before["mine"]
    assert [stage for stage in after["all"] if after["all"][stage] != before["all"][stage]] == ["scoring"]


def test_the_first_releases_dvc_yaml_works_and_loses_nothing(sidlab, workspace, tables, monkeypatch):
    def plan_and_empty_the_folder_as_dvc_does():
        assert "sidlab init . --update" in sidlab("plan").err
        for name in "scores", "figures":
            shutil.rmtree(RESULTS / name, ignore_errors=True)
        for name in "report.md", "provenance.json", "accuracy.csv":
            (RESULTS / name).unlink(missing_ok=True)

    def killed(*_):
        raise KeyboardInterrupt

    shutil.copy(OLD, "dvc.yaml")
    sidlab("plan")
    keys = yaml.safe_load(Path("artifacts/plan.json").read_text())["mine"]
    stages = list(yaml.safe_load(OLD.read_text())["stages"])[1:]
    for stage in stages:
        sidlab("stage", stage, "mine")
        assert keys[stage]["key"]
    for outputs in yaml.safe_load(OLD.read_text())["stages"]["report"]["do"]["outs"][2:]:
        assert (RESULTS / Path(*outputs).name).exists()
    users_files()
    before = tables("results")
    plan_and_empty_the_folder_as_dvc_does()  # and the report stage never starts
    plan_and_empty_the_folder_as_dvc_does()
    with monkeypatch.context() as patch:
        patch.setattr(folder, "write", killed)
        sidlab("stage", "report", "mine", status=130)
    assert tables("results") == before


def test_update_replaces_only_an_unedited_dvc_yaml(sidlab, workspace, tables):
    expected = tables(".")
    Path("dvc.yaml").write_bytes(OLD.read_bytes().replace(b"\n", b"\r\n"))
    Path(".dvcignore").write_bytes(expected[".dvcignore"].split(b"\n\n")[0] + b"\n")
    sidlab("init", ".", "--update")
    sidlab("init", ".", "--update")
    assert tables(".") == expected

    edited = OLD.read_text() + "  mine: {cmd: make paper}\n"
    Path("dvc.yaml").write_text(edited)
    assert "dvc.yaml.new" in sidlab("init", ".", "--update", status=1).err
    assert Path("dvc.yaml").read_text() == edited
    assert Path("dvc.yaml.new").read_text() == dvc_yaml()


def test_a_temporary_experiment_uses_the_workspaces_data_and_store(
    shell, sidlab, workspace, record, monkeypatch
):
    monkeypatch.delenv("SIDLAB_DATA")
    record("data/voices", "abcd")
    record("data/noise", "n", 1)
    overrides = ["corpus.path=data/voices", "ubm.mixtures=4"]
    params = {"experiments": ["mine"], "corpus": "folder", "noise": "recorded", "overrides": overrides}
    Path("params.yaml").write_text(yaml.safe_dump(params))
    shell("git", "add", ".")
    shell("git", "commit", "-m", "first")
    assert shell("dvc", "exp", "run", "--temp").computed["report"]
    assert not sidlab("run", "experiment=mine", "corpus=folder", "noise=recorded", *overrides).computed

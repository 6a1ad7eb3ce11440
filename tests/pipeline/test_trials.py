"""protocol=trials."""

import json
import shutil
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import soundfile
from sklearn.metrics import roc_curve

from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps import embeddings, features
from sidlab.stages.errors import SidlabError

LISTED = [f"{speaker}/{number}.wav" for speaker in "abcd" for number in range(3)]
PAIRS = list(permutations(LISTED, 2))[::-3]
LIST = ["protocol=trials", "protocol.path=my list.txt", "corpus=folder", "corpus.path=wav"]
QUICK = ["ubm.mixtures=4", "report.figures=false"]
Z_NORM = "+system.Z={_target_:sidlab.stages.scoring.combination.Normalised,system:${system.FULL},norm:z}"


@pytest.fixture(scope="module")
def voices(record, tmp_path_factory):
    return record(tmp_path_factory.mktemp("voices"), "abcdef", 3)


@pytest.fixture(autouse=True)
def corpus(workplace, voices):
    shutil.copytree(voices, "wav")
    write_list(PAIRS)


@pytest.fixture
def campp(tiny_network):
    return [f"system.CAMPP.extractor.path={tiny_network}"]


def write_list(pairs):
    Path("my list.txt").write_text("".join(f"{int(a[0] == b[0])} {a} {b}\n" for a, b in pairs))


def columns(path):
    return [line.split() for line in Path(path).read_text().splitlines()]


def scores(folder, system, condition="clean"):
    return {(a, b): float(x) for a, b, x in columns(f"{folder}/scores/{system}/seed0_{condition}.txt")}


def counting(monkeypatch, module):
    calls, extract = [], module.extract
    monkeypatch.setattr(module, "extract", lambda *given: calls.append(1) or extract(*given))
    return calls


def test_each_file_is_extracted_once_and_the_figures_are_scikit_learns(sidlab, campp, monkeypatch):
    vectors, frames = counting(monkeypatch, embeddings), counting(monkeypatch, features)
    sidlab("run", *LIST, *campp, *QUICK, "systems=[CAMPP,FULL]", "output=out")
    assert (len(vectors), len(frames)) == (12, 12 + 6)  # FULL has two background speakers too

    noisy = ["noise=bands", "noise.bands_hz=[[100,3000]]", "noise.snr=-5", "channel=telephone"]
    sidlab("run", *LIST, *campp, *noisy, "ubm.mixtures=4", "systems=[CAMPP,FULL]", "output=out")
    metrics, targets = json.loads(Path("out/metrics.json").read_text()), [a[0] == b[0] for a, b in PAIRS]
    assert [row[2] == "target" for row in columns("out/scores/trials")] == targets
    for system in "CAMPP", "FULL":
        found = scores("out", system, "telephone_-5dB_rotate")
        assert list(found) == PAIRS
        accepted, hits, _ = roc_curve(targets, list(found.values()), drop_intermediate=False)
        eer, cost = (metrics[f"{system}/telephone/-5dB/{name}"] for name in ("eer", "min_dcf"))
        assert 0 < eer == pytest.approx(100 * np.maximum(accepted, 1 - hits).min(), abs=1e-3)
        assert cost == pytest.approx((1 - hits + 99 * accepted).min(), abs=1e-3)
    assert Path("out/figures/det.pdf").exists()
    assert "There are no intervals" in Path("out/report.md").read_text()


def test_an_exported_list_gets_the_scores_of_identification(sidlab, campp):
    systems = [*campp, *QUICK, Z_NORM, "systems=[CAMPP,FULL,Z]", "noise.snr=[]"]
    usual = ["corpus=folder", "corpus.path=wav", "protocol.smallest_panel=2", "protocol.panel=0.34"]
    sidlab("run", *usual, *systems, "output=all")
    sidlab("audio", "export", *usual, *systems)
    shutil.rmtree("export/kaldi/enroll/wav")
    for name in "enroll", "background", "seed0_clean":  # the exact files, in place of the 16-bit ones
        scp = Path("export/kaldi", name, "wav.scp")
        scp.write_text(scp.read_text().replace(f"kaldi/{name}/wav", name))
    lines = Path("export/kaldi/seed0_clean/trials").read_text().splitlines(keepends=True)
    Path("some").write_text("".join(lines[::-3]))
    listed = ["protocol=trials", "protocol.path=some", "corpus=kaldi", "corpus.path=export/kaldi/seed0_clean"]
    assert "protocol.enrolment" in sidlab("run", *listed, *systems, status=1).err
    listed += ["protocol.enrolment=export/kaldi/enroll"]
    assert "needed by FULL, Z," in sidlab("run", *listed, *systems, status=1).err
    sidlab("run", *listed, "protocol.background=export/kaldi/background", *systems, "output=out")
    for system in "CAMPP", "FULL", "Z":
        with np.load(f"all/scores/{system}/seed0_clean.npz") as whole:
            tests, speakers, matrix = list(whole["utterances"]), list(whole["speakers"]), whole["scores"]
        for (speaker, test), score in scores("out", system).items():
            assert score == pytest.approx(matrix[tests.index(test), speakers.index(speaker)], abs=1e-3)


def test_a_file_may_enrol_several_models(sidlab):
    Path("spk2utt").write_text("one a/0.wav\nboth a/0.wav a/1.wav\n")
    trials = [f"{model} a/2.wav target\n{model} b/0.wav nontarget\n" for model in ("one", "both", "a/0.wav")]
    Path("my list.txt").write_text("".join(trials))
    sidlab("run", *LIST, *QUICK, "protocol.enrolment=spk2utt", "system=FULL", "output=out")
    found = scores("out", "FULL")
    assert found["one", "a/2.wav"] == pytest.approx(found["a/0.wav", "a/2.wav"], abs=1e-5)
    assert found["both", "a/2.wav"] != pytest.approx(found["one", "a/2.wav"], abs=0.01)


def test_outside_scores_sweeps_comparisons_and_exports(sidlab):
    run = [*LIST, *QUICK, "system=FULL"]
    sidlab("run", "-m", *run, "protocol.test_seconds=0.3,2", "output=sweep")
    assert len(Path("sweep/verification.csv").read_text().splitlines()) == 3
    compared = sidlab("compare", "sweep/0", "sweep/1").out
    for job in "01":
        assert (
            f"{json.loads(Path(f'sweep/{job}/metrics.json').read_text())['FULL/clean/eer']:.3f}" in compared
        )

    lines = [
        f"{a} {b} {x}\n".replace("/", "-").replace(".wav", "")
        for (a, b), x in scores("sweep/0", "FULL").items()
    ]
    Path("theirs").write_text("".join(["x y 1\n", *sorted(lines)]))
    run += ["protocol.test_seconds=0.3", "+report.outside.KALDI=theirs"]
    sidlab("run", *run, "output=out")
    metrics = json.loads(Path("out/metrics.json").read_text())
    assert metrics["KALDI/clean/eer"] == metrics["FULL/clean/eer"] > 0
    Path("theirs").write_text("".join(lines[1:]))
    assert f"missing trials: {' '.join(PAIRS[0])}" in sidlab("run", *run, status=1).err

    sidlab("audio", "export", *run, "--tests", "12")
    assert columns("export/kaldi/seed0_clean/trials") == columns("out/scores/trials")


def test_leaks_are_refused(sidlab):
    run = ["run", *LIST, *QUICK, "system=FULL"]
    write_list([*PAIRS, ("a/0.wav", "a/0.wav")])
    cut = ["protocol.test_seconds=1"]
    assert "both sides: a/0.wav a/0.wav." in sidlab(*run, *cut, status=1).err
    shutil.copy("wav/a/0.wav", "wav/a/copy.wav")
    write_list([*PAIRS, ("a/copy.wav", "a/0.wav")])
    assert "both sides: a/copy.wav a/0.wav." in sidlab(*run, status=1).err
    write_list([("a/0.wav", "a/1.wav"), ("a/0.wav", "b/1.wav")])
    samples, rate = soundfile.read("wav/a/0.wav")
    soundfile.write("wav/f/quieter.wav", samples / 2, rate)  # of a file that only enrols
    assert "quieter.wav (background)" in sidlab(*run, status=1).err


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        (["systems=[CAMPP,NEURAL,SVM]"], "NEURAL: its back end.*\n.*SVM: .*impostors=background"),
        (["systems=[MAP+MCE]"], r"MAP\+MCE: its refinement"),
        (["system=Z", Z_NORM.replace("norm:z", "norm:s")], "Z: T-norm"),
        (["system=IVECTOR", "+system.IVECTOR.background_roles=[background,enroll]"], "on listed speech"),
    ],
)
def test_dependent_systems_are_refused_by_name(overrides, words):
    with pytest.raises(SidlabError, match=words):
        Plan.of([*LIST, *overrides])

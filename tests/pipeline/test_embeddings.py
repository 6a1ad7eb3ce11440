"""The embedding level, and the contracts that a user's parts are held to."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from sidlab.pipeline import run

PARTS = """
import numpy as np

class Moments:
    def __init__(self, weights=None): self.weights = weights
    def __call__(self, fitted):
        return lambda utterances: [np.append(one.values.mean(0), one.values.std(0)) for one in utterances]

class Standardise:
    def fit(self, background, seed):
        return {"mean": background.vectors.mean(0), "std": background.vectors.std(0)}
    def __call__(self, fitted, vectors): return (vectors - fitted["mean"]) / fitted["std"]

class Nearest:
    def __init__(self, power: float = 2): self.power = power
    def fit(self, enrolment, background, seed): return vars(enrolment)
    def __call__(self, fitted, vectors):
        distances = (np.abs(vectors[:, None] - fitted["vectors"]) ** self.power).sum(2)
        speakers = range(fitted["speakers"].max() + 1)
        return -np.column_stack([distances[:, fitted["speakers"] == each].min(1) for each in speakers])

class OneColumn(Nearest):
    def __call__(self, fitted, vectors): return np.zeros((len(vectors), 1))

class Pickling(Nearest):
    def fit(self, enrolment, background, seed): return {"model": self}

class NoFit:
    def __call__(self, fitted, vectors): ...

class NoSeed(Nearest):
    def fit(self, enrolment, background): ...

class Unstated:
    def enroll(self, ubm, utterances, seed): return {"rows": np.ones((1 + (utterances[0].speaker > "g"), 2))}
    def finish(self, ubm, enrolled): return enrolled

class Ragged(Unstated):
    additive = False

def saving(samples, rate):
    from sidlab.stages.features.mfcc import Mfcc
    np.save(f"given/{rate}_{round(len(samples) / rate, 3)}_{round(float(samples.std()), 4)}.npy", samples)
    return Mfcc()(samples, rate)
"""
EXPERIMENT = """# @package _global_
systems: [MINE]
system:
  MINE:
    _target_: sidlab.stages.system.EmbeddingSystem
    front_end: ${front_end}
    extractor: {_target_: parts.Moments, weights: null}
    transforms: [{_target_: parts.Standardise}]
    back_end: {_target_: parts.Nearest, power: 2}
  OLD: {like: "${system.FULL}", model: {_target_: parts.Unstated}}
  NARROW: {like: "${system.FULL}", front_end: {_target_: parts.saving}}
  WIDE: {like: "${system.MINE}", front_end: {_target_: parts.saving}, rate: 16000}
"""


@pytest.fixture
def mine(small):
    Path("parts.py").write_text(PARTS)
    Path("conf/experiment").mkdir(parents=True)
    Path("conf/experiment/mine.yaml").write_text(EXPERIMENT)
    return ["experiment=mine", *(each for each in small if not each.startswith("systems"))]


def test_a_back_ends_setting_extracts_nothing_again(sidlab, mine):
    assert sidlab("run", *mine).computed["embeddings"] == 4  # the extractor, enrolment, and two conditions
    computed = sidlab("run", *mine, "system.MINE.back_end.power=1").computed
    assert computed == {"backend": 1, "scoring": 2, "report": 1}


def test_a_file_that_a_part_names_is_keyed_by_its_content(sidlab, mine):
    overrides = [*mine, "noise.snr=[]", "system.MINE.extractor.weights=weights.bin"]
    for content, extracts in (b"1", True), (b"1", False), (b"2", True):
        Path("weights.bin").write_bytes(content)
        assert ("embeddings" in sidlab("run", *overrides).computed) == extracts


def test_a_back_end_sees_every_vector_with_its_speaker_and_session(mine, record):
    record("corpus", "abc", 6)
    for path in [*Path("corpus/a").iterdir()]:
        (session := path.parent / f"day{min(int(path.stem), 2)}").mkdir(exist_ok=True)
        path.rename(session / path.name)
    speeds = "+system.MINE.augmentation={_target_:sidlab.stages.corruption.speed.SpeedPerturbation}"
    result = run(["experiment=mine", "corpus=folder", "corpus.path=corpus", "noise.snr=[]", speeds])
    entries = map(np.load, Path(".sidlab/store/entries").glob("backend*"))
    [given] = [entry for entry in entries if "sessions" in entry]
    assert np.bincount(given["speakers"]).tolist() == [6, 9, 9]
    assert np.bincount(given["sessions"]).tolist() == [3, 3, 9, 9]
    assert given["copies"].tolist() == [0, 1, 2] * 8
    assert given["utterances"].tolist() == np.arange(8).repeat(3).tolist()
    assert result.metrics["MINE/clean"] > 60


def test_systems_at_two_rates_are_given_the_same_corrupted_test(mine, tables):
    import soundfile
    import soxr

    from sidlab.stages.corpora.readers.demo import Demo

    for one in Demo(2, 2)().utterances:
        Path("corpus", one.speaker).mkdir(parents=True, exist_ok=True)
        soundfile.write(f"corpus/{one.speaker}/{one.id}.wav", one.audio.read(16000), 16000)
    Path("given").mkdir()
    overrides = ["experiment=mine", "corpus=folder", "corpus.path=corpus", "ubm.mixtures=2", "noise.snr=0"]
    both = run([*overrides, "systems=[NARROW,WIDE]"]).folder
    narrow = [np.load(path) for path in Path("given").glob("8000_[!1]*")]
    wide = [soxr.resample(np.load(path), 16000, 8000) for path in Path("given").glob("16000_[!1]*")]
    assert len(narrow) == len(wide) >= 4
    for samples in narrow:
        assert min(np.abs(each - samples).max() for each in wide if len(each) == len(samples)) < 1e-4
    alone = run([*overrides, "systems=[NARROW]"]).folder
    assert tables(alone / "scores/NARROW") == tables(both / "scores/NARROW")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("system.MINE.back_end._target_=parts.OneColumn", r"OneColumn gave shape \(18, 1\).*6 speakers"),
        ("system.MINE.back_end._target_=parts.Pickling", "Pickling.fit gave a Pickling under 'model'"),
        ("system.MINE.back_end._target_=parts.NoFit ~system.MINE.back_end.power", r"lacks the method fit\("),
        ("system.MINE.back_end._target_=parts.NoSeed", r"as fit\(enrolment, background, seed\)"),
        ("system=OLD", "system.OLD.model: parts.Unstated lacks the attribute additive"),
        ("system=OLD system.OLD.model._target_=parts.Ragged", r"\(1, 2\)} for one speaker and .*\(2, 2\)"),
    ],
)
def test_a_part_that_breaks_its_contract_is_told_how(sidlab, mine, overrides, message):
    assert re.search(message, sidlab("run", *mine, *overrides.split(), status=1).err)


def test_the_classifier_in_the_docs_runs_and_makes_a_model(sidlab, small, tiny_network, record):
    blocks = re.findall(
        r"```\w+\n(.*?)```", (Path(__file__).parents[2] / "docs/architecture.md").read_text(), re.S
    )
    Path("conf/experiment").mkdir(parents=True)
    Path("my_back_end.py").write_text(blocks[-2])
    Path("conf/experiment/logistic.yaml").write_text(blocks[-1])
    chosen = ["experiment=logistic", f"system.CAMPP.extractor.path={tiny_network}", "system=LOGISTIC"]
    swept = sidlab("run", "-m", *chosen, *small[:2], "noise.snr=[]", "system.LOGISTIC.back_end.c=10,100")
    assert (swept.computed["embeddings"], swept.computed["backend"]) == (3, 2)
    assert run([*chosen, *small[:2], "noise.snr=[]"]).metrics["LOGISTIC/clean"] > 50

    sidlab("train", "model", record("corpus", "abc"), *chosen)
    assert "--trust" in sidlab("identify", "model", "corpus/b/0.wav", status=1).err
    [answer] = json.loads(sidlab("identify", "model", "corpus/b/0.wav", "--trust", "--json").out)
    assert answer["top"][0]["speaker"] == "b"

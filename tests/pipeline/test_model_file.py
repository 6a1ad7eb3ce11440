"""Model files of every release open, and give the scores that they gave."""

import json
import pkgutil
import re
import shutil
from dataclasses import is_dataclass
from pathlib import Path

import pytest

import sidlab.stages
from sidlab.pipeline import Identifier
from sidlab.pipeline.identify.part_names import TARGETS
from sidlab.stages.corpora.readers.demo import Demo

VERSION_1 = Path(__file__).with_name("version_1_models")
SCORES = json.loads((VERSION_1 / "scores.json").read_text())
VERSION_2 = Path(__file__).with_name("version_2_models")
ANSWERS = json.loads((VERSION_2 / "answers.json").read_text())


@pytest.mark.parametrize("name", SCORES)
def test_version_1_models_give_their_scores(name):
    """Release 0.1.0 wrote these from the demo's first six voices. With robust.sidlab they use every part."""
    ranking = Identifier(VERSION_1 / f"{name}.sidlab").identify(
        Demo(1, 10)().utterances[9].audio.read(8000), 8000
    )
    compared = ranking.ranking[: 4 if name == "fast" else None]  # the fast mode only estimated the rest
    assert dict(compared) == pytest.approx(
        {who: SCORES[name]["scores"][who] for who, _ in compared}, abs=2e-3
    )


@pytest.mark.parametrize("name", SCORES)
def test_version_1_models_are_written_again_whole(name):
    model = Identifier(shutil.copy(VERSION_1 / f"{name}.sidlab", "model"))
    samples = Demo(1, 10)().utterances[9].audio.read(8000)
    model.remove("m006")
    assert Identifier("model").identify(samples, 8000) == model.identify(samples, 8000)
    assert model.identify(samples, 8000).notes == ("this model cannot reject strangers",)


@pytest.mark.parametrize("name", ANSWERS)
def test_version_2_models_give_their_scores_and_threshold(name):
    """Release 0.2.0 wrote these from the demo's first voices, with a tiny network."""
    model = Identifier(VERSION_2 / f"{name}.sidlab")
    answer = model.identify(Demo(1, 10)().utterances[9].audio.read(8000), 8000)
    assert dict(answer.ranking) == pytest.approx(ANSWERS[name]["scores"], abs=5e-3)
    assert model.threshold == pytest.approx(ANSWERS[name]["threshold"], abs=1e-3)


def test_every_built_in_part_of_a_system_has_a_stable_name():
    stages = Path(sidlab.stages.__file__).parent
    shipped = "".join(path.read_text() for path in (stages.parent / "conf/system").glob("*.yaml"))
    assert set(re.findall(r"_target_: (sidlab[\w.]+)", shipped)) <= set(TARGETS.values())
    assert all(is_dataclass(pkgutil.resolve_name(target)) for target in TARGETS.values())


def test_opening_a_model_hashes_no_source(monkeypatch):
    monkeypatch.setattr("sidlab.pipeline.config.fingerprint.code_digest", None)
    assert len(Identifier(VERSION_1 / "fusion.sidlab").speakers) == 6

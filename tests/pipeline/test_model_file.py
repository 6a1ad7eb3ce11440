"""Model files of every release open, and give the scores that they gave."""

import json
from pathlib import Path

import pytest

from sidlab.pipeline import Identifier
from sidlab.stages.corpora.readers.demo import Demo

VERSION_1 = Path(__file__).with_name("version_1_models")
SCORES = json.loads((VERSION_1 / "scores.json").read_text())


@pytest.mark.parametrize("name", SCORES)
def test_version_1_models_give_their_scores(name):
    """Release 0.1.0 wrote these from the demo's first six voices. With robust.sidlab they use every part."""
    ranking = Identifier(VERSION_1 / f"{name}.sidlab").identify(
        Demo(1, 10)().utterances[9].audio.read(8000), 8000
    )
    assert dict(ranking.ranking) == pytest.approx(SCORES[name]["scores"], abs=2e-3)

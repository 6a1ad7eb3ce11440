"""The threshold, against simulated strangers."""

import numpy as np
import pytest

from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.scoring.calibration import Calibration, best_of_the_others, hold_out


@pytest.mark.parametrize("speakers", [50, 500])
@pytest.mark.parametrize("rate", [0.01, 0.05, 0.2])
def test_strangers_pass_at_the_stated_rate_also_after_more_speakers_enrol(speakers, rate):
    rng = np.random.default_rng(0)
    rehearsal = {"strangers": rng.exponential(size=(5000, 50)).max(axis=1), "rivals": 50, "spread": 1}
    strangers = rng.exponential(size=(20000, speakers)).max(axis=1)
    assert np.mean(strangers >= Calibration(rate).threshold(rehearsal, speakers)) == pytest.approx(
        rate, rel=0.2
    )


def test_a_speakers_own_score_is_left_out():
    scores = np.array([[9, 1, 2], [3, 9, 1]], np.float32)
    assert best_of_the_others(scores, np.array([0, 1])).tolist() == [2, 3]


@pytest.mark.parametrize(
    "rules", [Protocol(), Protocol(smallest_panel=1, strangers=0.3), Protocol(refine=2, validate=2)]
)
def test_held_out_speech_is_enrolment_speech_that_no_training_role_keeps(rules):
    split = rules(Demo(10, 14)())
    before, after = (
        {role: {one.id for one in dealt} for role, dealt in s.roles.items()} for s in (split, hold_out(split))
    )
    assert len(after["test"]) == len(split.speakers)
    assert after["test"] <= before["enroll"]
    for role in "background", "enroll", "refine", "validate":
        assert after[role] == before[role] - after["test"]

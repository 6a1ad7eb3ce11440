"""Fusion, choice on validation speech, and score normalisation."""

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.scoring.combination import BestOnValidation, Fusion, Normalised

FIRST, SECOND = np.random.default_rng(0).normal(-20, 2, (2, 12, 5)).astype(np.float32)
TRUTH = np.array([0, 1, 2, 3, 4, 0, 1, 2, -1, -1, -1, -1])


def test_fusion_is_a_weighted_sum():
    np.testing.assert_allclose(Fusion(("a", "b"))({}, [FIRST, SECOND]), FIRST + SECOND)
    np.testing.assert_allclose(Fusion(("a", "b"), (2, 0.5))({}, [FIRST, SECOND]), 2 * FIRST + SECOND / 2)


@pytest.mark.parametrize(("members", "weights"), [((), None), (("a", "b"), (1,))])
def test_fusion_needs_a_weight_for_each_member(members, weights):
    with pytest.raises(SidlabError, match="one weight for each"):
        Fusion(members, weights)


def test_the_first_best_member_on_validation_is_used_on_the_test():
    best = BestOnValidation(("a", "b", "c"))
    fitted = best.fit([FIRST, SECOND, SECOND], SECOND.argmax(axis=1))
    assert best(fitted, [SECOND, FIRST, SECOND]) is FIRST


def test_normalisations_follow_their_formulas():
    z, t = np.empty((2, *FIRST.shape))
    for speaker in range(5):
        impostors, others = SECOND[speaker != TRUTH, speaker], np.delete(FIRST, speaker, axis=1)
        z[:, speaker] = (FIRST[:, speaker] - impostors.mean()) / impostors.std()
        t[:, speaker] = (FIRST[:, speaker] - others.mean(axis=1)) / others.std(axis=1)
    for norm, expected in {"z": z, "t": t, "s": (z + t) / 2}.items():
        normalised = Normalised("a", norm)
        np.testing.assert_allclose(normalised(normalised.fit([SECOND], TRUTH), [FIRST]), expected, atol=1e-4)


@pytest.mark.parametrize("speakers", [2, 3, 5])
def test_t_norm_keeps_every_decision(speakers):
    scores = FIRST[:, :speakers]
    np.testing.assert_array_equal(Normalised("a", "t")({}, [scores]).argmax(axis=1), scores.argmax(axis=1))

"""MCE: its gradients by finite differences, and when it stops."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, softmax

from sidlab.stages.gmm.mce import Mce, ascent
from sidlab.stages.gmm.model import Gmm

SCORES = np.array([-20.3, -20.0, -19.8, -21.0, -20.1])


def gradient(function, point):
    steps = 1e-5 * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape(
        [(function(point + step) - function(point - step)) / 2e-5 for step in steps], point.shape
    )


def test_the_loss_is_a_sigmoid_of_the_misclassification_measure():
    measure = -SCORES[1] + np.log(np.exp(3 * np.delete(SCORES, 1)).mean()) / 3
    loss, _ = Mce(gamma=2, eta=3, competitors=None, margin=0.5).loss(SCORES, 1)
    assert loss == pytest.approx(expit(2 * (measure + 0.5)))


@pytest.mark.parametrize("eta", [0, 1e-3, 8, 1e4])
@pytest.mark.parametrize("competitors", [None, 1, 3, 99])
def test_the_slopes_of_the_loss(eta, competitors):
    mce = Mce(gamma=1.5, eta=eta, competitors=competitors)
    expected = gradient(lambda scores: mce.loss(scores, 1)[0], SCORES)
    np.testing.assert_allclose(mce.loss(SCORES, 1)[1], expected, atol=1e-6)


def test_eta_of_zero_is_the_limit_and_the_plain_average():
    limit, near = (Mce(eta=eta, competitors=None).loss(SCORES, 1) for eta in (0, 1e-6))
    assert limit[0] == pytest.approx(expit(np.delete(SCORES, 1).mean() - SCORES[1]))
    np.testing.assert_allclose(np.hstack(limit), np.hstack(near), atol=1e-6)


def test_the_ascent_is_the_preconditioned_gradient(make, naive):
    gmm = make.gmm(3, 2)
    frames = make.frames(gmm, 60) + 0.4
    shares = np.linspace(-1, 2, 60) / 60  # a competitor's frames weigh less than nothing

    def score(**changed):
        return naive.scores(replace(gmm, **changed), frames) @ shares

    expected = (
        gradient(lambda means: score(means=means), gmm.means) * gmm.variances,
        gradient(lambda logs: score(variances=np.exp(logs)), np.log(gmm.variances)) / 2,
        gradient(lambda logs: score(weights=softmax(logs)), np.log(gmm.weights)),
    )
    for ours, theirs in zip(ascent(gmm, frames, shares), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


@pytest.fixture
def contest(make, rng):
    """Poor models of three speakers, with speech to train and to validate on."""
    ubm = make.gmm(4, 3)
    truth = replace(ubm, means=ubm.means + rng.normal(0, 0.6, (3, 4, 3)))
    start = replace(ubm, means=ubm.means + rng.normal(0, 0.3, (3, 4, 3)))
    train, validate = (
        [
            make.utterance(make.frames(truth[index], 40), name)
            for index, name in enumerate("abc")
            for _ in range(6)
        ]
        for _ in range(2)
    )
    return start.arrays(), "abc", train, validate


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"eta": 0, "competitors": None},
        {"crop_frames": 15, "margin": 1},
        {"batch": 4, "competitor_step": 0.5},
    ],
)
def test_training_lowers_loss_and_errors_and_leaves_valid_models(options, contest):
    before = contest[0]["means"].copy()
    models, curve = Mce(epochs=4, step=2, **options)(*contest, seed=0)
    assert curve["loss"][-1] < curve["loss"][0]
    assert curve["errors"][curve["kept"]] == curve["errors"].min() < curve["errors"][0]
    np.testing.assert_allclose(models["weights"].sum(axis=1), 1)
    assert models["variances"].min() > 0
    np.testing.assert_array_equal(contest[0]["means"], before)


def test_training_that_harms_validation_stops_and_is_undone(contest):
    _, speakers, train, validate = contest
    good, _ = Mce(epochs=4, step=2)(*contest, seed=0)
    mislabelled = [replace(one, speaker={"a": "b", "b": "c", "c": "a"}[one.speaker]) for one in train]
    models, curve = Mce(epochs=20, patience=2)(good, speakers, mislabelled, validate, seed=0)
    assert (curve["kept"], len(curve["errors"])) == (0, 3)
    np.testing.assert_array_equal(models["means"], good["means"])


def test_without_validation_speech_every_epoch_runs(contest):
    _, curve = Mce(epochs=5, patience=1)(*contest[:3], [], seed=0)
    assert (curve["kept"], curve["trials"]) == (5, 0)


def test_no_bit_depends_on_the_number_of_threads(contest, monkeypatch):
    results = set()
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        results.add(Gmm.of(Mce(epochs=2, batch=5)(*contest, seed=0)[0]).means.tobytes())
    assert len(results) == 1

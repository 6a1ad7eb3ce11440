"""Statistics, EM, and the models that are made by EM alone."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from sidlab.stages.gmm.em import Em, maximise
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.speaker_gmm import SpeakerGmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.gmm.ubm import Ubm


@pytest.mark.parametrize("shape", [(1, 1, 1), (7, 5, 7000), (160, 18, 100), (8, 12, 50), (64, 60, 49)])
def test_statistics_follow_their_formulas(shape, make, naive, rng):
    gmm = make.gmm(*shape[:2])
    gmm = replace(gmm, means=gmm.means + 50)
    frames, weights = make.frames(gmm, shape[2]), rng.random(shape[2])
    frames[0] += 30
    posteriors, apart = naive.posteriors(gmm, frames) * weights[:, None], frames[:, None] - gmm.means
    ours = Collector(gmm)(frames, weights)
    np.testing.assert_allclose(ours.counts, posteriors.sum(axis=0), rtol=1e-4, atol=1e-4)
    np.testing.assert_allclose(ours.first, np.einsum("tm,tmd->md", posteriors, apart), rtol=1e-3, atol=3e-3)
    np.testing.assert_allclose(
        ours.second, np.einsum("tm,tmd->md", posteriors, apart**2), rtol=1e-3, atol=1e-3
    )
    assert ours.log_likelihood == pytest.approx(weights @ naive.scores(gmm, frames), rel=1e-6)
    quick = Collector(gmm, second_order=False)(frames, weights)
    np.testing.assert_array_equal(quick.counts, ours.counts)
    np.testing.assert_array_equal(quick.first, ours.first)
    assert quick.second.size == 0


@pytest.mark.filterwarnings("ignore:Best performing initialization did not converge")
def test_one_iteration_agrees_with_scikit_learn(make):
    start = make.gmm(5, 3)
    frames = make.frames(start, 2000) + 0.5
    given = {"weights_init": start.weights, "means_init": start.means, "precisions_init": 1 / start.variances}
    theirs = GaussianMixture(
        5, covariance_type="diag", max_iter=1, reg_covar=0, init_params="random", **given
    )
    theirs.fit(frames.astype(float))
    ours = maximise(start, Collector(start)(frames), np.zeros(3))
    np.testing.assert_allclose(ours.weights, theirs.weights_, atol=1e-5)
    np.testing.assert_allclose(ours.means, theirs.means_, atol=1e-4)
    np.testing.assert_allclose(ours.variances, theirs.covariances_, atol=1e-4)


def test_the_likelihood_never_falls_and_nears_the_truth(make, naive):
    truth = make.gmm(4, 3)
    frames = make.frames(truth, 2000)
    models = [Em(count, tolerance=0)(frames, 6, np.random.default_rng(1)) for count in range(1, 25)]
    scores = [naive.scores(gmm, frames).mean() for gmm in models]
    assert np.diff(scores).min() > -1e-6
    assert scores[-1] > naive.scores(truth, frames).mean() - 0.02


@pytest.mark.parametrize(("count", "mixtures"), [(300, 1), (300, 64), (20, 64), (1, 3)])
def test_the_floor_holds_on_scarce_repeated_or_constant_data(count, mixtures, make, rng):
    frames = make.frames(make.gmm(3, 4), count)
    frames[: count // 2], frames[:, 0] = frames[0], 7
    gmm = Em(variance_floor=0.05)(frames, mixtures, rng)
    assert gmm.means.shape == (mixtures, 4) and np.isfinite(gmm.means).all()
    assert (gmm.variances >= 0.0499 * frames.var(axis=0)).all() and gmm.variances.min() > 0
    assert gmm.weights.sum() == pytest.approx(1)
    assert gmm.weights.min() >= min(0.5 / count, 0.25 / mixtures)


def test_a_dead_mixture_comes_back_to_life(make):
    gmm = make.gmm(4, 3)
    frames = make.frames(gmm, 500)
    gmm.means[2] = 1000
    revived = maximise(gmm, Collector(gmm)(frames), np.full(3, 0.01))
    assert Collector(revived)(frames).counts.min() > 20


def test_no_bit_depends_on_the_number_of_threads(make, monkeypatch):
    frames, results = make.frames(make.gmm(4, 3), 40_000), set()
    for threads in "125":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        gmm = Em(iterations=3)(frames, 5, np.random.default_rng(0))
        results.add(b"".join(array.tobytes() for array in gmm.arrays().values()))
    assert len(results) == 1


@pytest.mark.parametrize(("mixtures", "women"), [(8, 4), (5, 3)])
def test_the_ubm_pools_a_model_of_each_sex_with_equal_weight(mixtures, women, make, rng):
    utterances = [
        make.utterance(rng.normal(-9, 1, (900, 2)), sex="m"),
        make.utterance(rng.normal(9, 1, (100, 2)), sex="f"),
    ]
    ubm = Gmm.of(Ubm(mixtures)(utterances, seed=0))
    female = ubm.means[:, 0] > 0
    assert (len(female), female.sum()) == (mixtures, women)
    assert (ubm.weights[female].sum(), ubm.weights.sum()) == pytest.approx((0.5, 1))


@pytest.mark.parametrize(("by_sex", "sexes"), [(False, "mf"), (True, "mm"), (True, ["m", None])])
def test_an_unsplit_ubm_weighs_all_speech_alike(by_sex, sexes, make, rng):
    parts = [rng.normal(-9, 1, (700, 2)), rng.normal(9, 1, (300, 2))]
    utterances = [make.utterance(part, sex=sex) for part, sex in zip(parts, sexes, strict=True)]
    ubm = Gmm.of(Ubm(8, by_sex)(utterances, seed=0))
    assert ubm.weights[ubm.means[:, 0] > 0].sum() == pytest.approx(0.3, abs=0.01)


def test_a_speakers_own_gmm_follows_the_seed(make):
    utterances = [make.utterance(make.frames(make.gmm(3, 2), 200))]
    first, again, other = (SpeakerGmm(4).enroll({}, utterances, seed)["means"] for seed in (0, 0, 1))
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)

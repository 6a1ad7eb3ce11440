"""The scoring kernels are exact: within 1e-4, or a relative 1e-6, of a float64 formula."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm


@pytest.fixture(params=["means", "means and weights", "everything"])
def speakers(request, rng):
    """Makes three speakers who differ from a UBM in these parameters."""

    def adapted(ubm):
        models = replace(ubm, means=ubm.means + rng.normal(0, 0.4, (3, *ubm.means.shape)))
        if request.param != "means":
            models = replace(models, weights=rng.dirichlet(np.ones(len(ubm.weights)), 3))
        if request.param == "everything":
            models = replace(models, variances=ubm.variances * rng.uniform(0.5, 2, models.means.shape))
        return models

    return adapted


@pytest.fixture
def assert_exact(naive):
    def check(models, frames):
        expected = np.array([naive.scores(models[index], frames) for index in range(len(models.means))])
        bank = Bank(models)
        assert bank.mean_scores(frames) == pytest.approx(expected.mean(axis=1), abs=1e-4, rel=1e-6)
        assert bank.frame_scores(frames) == pytest.approx(expected, abs=1e-4, rel=1e-6)

    return check


@pytest.mark.parametrize("shape", [(1, 1), (2, 39), (7, 5), (160, 6), (160, 18), (64, 39), (1024, 60)])
def test_any_size_of_model(shape, make, speakers, assert_exact):
    ubm = make.gmm(*shape)
    assert_exact(speakers(ubm), make.frames(ubm, 50))


@pytest.mark.parametrize("count", [1, 23, 24, 25, 49, 3100])
def test_any_number_of_frames(count, make, speakers, assert_exact):
    ubm = make.gmm(6, 4)
    assert_exact(speakers(ubm), make.frames(ubm, count))


def test_outlying_frames(make, speakers, assert_exact):
    ubm = make.gmm(30, 18)
    frames = make.frames(ubm, 400)
    frames[::2] *= np.geomspace(1, 1e4, 200, dtype=np.float32)[:, None]
    assert_exact(speakers(ubm), frames)


@pytest.mark.parametrize(("scale", "offset"), [(1, 1000), (1e-3, 0), (1e3, -1e5)])
def test_features_in_any_units(scale, offset, make, speakers, assert_exact):
    ubm = make.gmm(16, 12)
    models = speakers(ubm)
    moved = Gmm(models.weights, models.means * scale + offset, models.variances * scale**2)
    assert_exact(moved, make.frames(ubm, 60) * scale + offset)


def test_one_very_narrow_mixture(make, speakers, assert_exact):
    ubm = make.gmm(16, 39)
    models, frames = speakers(ubm), make.frames(ubm, 60)
    models.variances[..., 0, :] *= 1e-4
    assert_exact(models, frames)


@pytest.mark.parametrize("dimensions", [1, 18])
@pytest.mark.parametrize("distance", [1, 5, 20])
def test_models_far_from_one_another_neither_overflow_nor_vanish(dimensions, distance, make, naive, rng):
    ubm = make.gmm(8, dimensions)
    models = replace(ubm, means=ubm.means + rng.normal(0, distance / dimensions**0.5, (4, 8, dimensions)))
    frames = np.vstack([make.frames(models[index], 100) for index in range(4)])
    expected = [naive.scores(models[index], frames).mean() for index in range(4)]
    assert Bank(models).mean_scores(frames) == pytest.approx(expected, abs=1e-4, rel=1e-6)
    extreme = frames * np.geomspace(1, 1e7, 400, dtype=np.float32)[:, None]
    expected = [naive.scores(models[index], extreme) for index in range(4)]
    np.testing.assert_allclose(Bank(models).frame_scores(extreme), expected, rtol=1e-5, atol=1e-3)


def test_agrees_with_scikit_learn(make):
    frames = make.frames(make.gmm(4, 5), 500).astype(float)
    theirs = GaussianMixture(5, covariance_type="diag", init_params="random", random_state=0).fit(frames)
    ours = Bank(Gmm(theirs.weights_, theirs.means_[None], theirs.covariances_))
    np.testing.assert_allclose(ours.frame_scores(frames)[0], theirs.score_samples(frames), atol=1e-4)


def test_a_score_depends_on_no_other_frame_or_choice(make, speakers):
    ubm = make.gmm(16, 6)
    bank, frames = Bank(speakers(ubm)), make.frames(ubm, 70)
    frames[[5, 40]] *= 100
    alone = np.hstack([bank.frame_scores(frame[None], np.array([2, 0])) for frame in frames])
    np.testing.assert_array_equal(alone, bank.frame_scores(frames)[[2, 0]])


def test_weightings_that_share_a_pass_change_no_bit(make, speakers, rng):
    ubm = make.gmm(8, 6)
    bank, frames = Bank(speakers(ubm)), make.frames(ubm, 2000)
    weights = rng.random((3, 2000)) * (rng.random((3, 2000)) < [[1], [0.3], [0]])
    totals = bank.totals(frames, weights)
    np.testing.assert_allclose(totals, weights @ bank.frame_scores(frames).T, rtol=1e-12)
    np.testing.assert_array_equal(totals, [bank.totals(frames, each[None])[0] for each in weights])


def test_replacing_a_model(make, speakers, naive):
    ubm, new = make.gmm(7, 30), make.gmm(7, 30)
    new = replace(new, variances=new.variances / 400)
    bank, frames = Bank(speakers(ubm).unshared()), make.frames(new, 30)
    before = bank.mean_scores(frames)
    bank.replace(1, new)
    before[1] = naive.scores(new, frames).mean()
    np.testing.assert_allclose(bank.mean_scores(frames), before, atol=1e-4)


def test_what_the_kernels_cannot_check_is_refused(make, speakers):
    bank = Bank(speakers(make.gmm(4, 3)))
    with pytest.raises(ValueError, match="3 dimensions"):
        bank.mean_scores(np.zeros((5, 4)))
    with pytest.raises(ValueError, match="5 frames"):
        bank.totals(np.zeros((5, 3)), np.ones((1, 6)))
    with pytest.raises(IndexError):
        bank.frame_scores(np.zeros((5, 3)), np.array([3]))


_ON_A_GENERIC_CPU = """
import sys
import numpy as np
from sidlab.stages.gmm import kernels
from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm
saved = np.load(sys.argv[1])
np.save(sys.argv[2], Bank(Gmm.of(saved)).frame_scores(saved["frames"]))
print(len(kernels.score_shared.stats.cache_misses))
"""


def test_a_cpu_without_wide_vectors_compiles_once_and_is_exact(make, naive, rng, tmp_path):
    ubm = make.gmm(10, 6)
    models, frames = replace(ubm, means=ubm.means + rng.normal(0, 0.4, (2, 10, 6))), make.frames(ubm, 40)
    frames[3] *= 100
    np.savez(tmp_path / "in.npz", frames=frames, **models.arrays())
    command = [sys.executable, "-c", _ON_A_GENERIC_CPU, tmp_path / "in.npz", tmp_path / "out.npy"]
    for _ in range(2):
        compilations = subprocess.check_output(command, env=os.environ | {"NUMBA_CPU_NAME": "generic"})
    assert int(compilations) == 0
    expected = np.array([naive.scores(models[index], frames) for index in range(2)])
    assert np.load(tmp_path / "out.npy") == pytest.approx(expected, abs=1e-4, rel=1e-6)

"""The scorers, against their formulas in float64, and the fast mode against the exact one."""

import numpy as np
import pytest
from scipy.special import logsumexp

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.gmm.likelihood import Likelihood
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.pruning import Pruning
from sidlab.stages.runtime.parallel import thread_map

BANDS = np.array([0, 0, 1, 1, 2, 2, 0, 1, 2])  # as with deltas, a band's columns are not neighbours
MODES = ["together", "separate", "joint"]


def world(speakers=3, frames=30, own_variances=False):
    """A UBM, speakers, an utterance by speaker 1, and three weightings: all, a mask, and soft weights."""
    rng = np.random.default_rng(0)
    ubm = Gmm(rng.dirichlet(np.full(7, 5)), rng.normal(0, 1, (7, 9)), rng.uniform(0.5, 2, (7, 9)))
    means = ubm.means + rng.normal(0, 0.4, (speakers, 7, 9))
    variances = ubm.variances * rng.uniform(0.7, 1.4, means.shape) if own_variances else ubm.variances
    drawn = rng.choice(7, frames, p=ubm.weights)
    values = rng.normal(means[1, drawn], np.sqrt(ubm.variances[drawn])).astype(np.float32)
    mask = rng.random((frames, 3)) < 0.6
    weights = np.array([np.ones((frames, 3)), mask, mask * rng.random((frames, 3))], np.float32)
    return ubm, Gmm(ubm.weights, means, variances), Features(values, BANDS, np.arange(frames)), weights


def naive(mode, gmm, frames, weights):
    def marginal(frame, bands):
        terms = -0.5 * ((frame - gmm.means) ** 2 / gmm.variances + np.log(2 * np.pi * gmm.variances))
        return logsumexp(np.log(gmm.weights) + terms[:, np.isin(BANDS, bands)].sum(axis=1))

    total = 0
    for frame, cells in zip(frames, weights.astype(float), strict=True):
        if mode == "together":
            total += cells.sum() * marginal(frame, [0, 1, 2])
        elif mode == "separate":
            total += sum(cell * marginal(frame, band) for band, cell in enumerate(cells))
        elif cells.any():
            total += cells[cells > 0].mean() * marginal(frame, np.flatnonzero(cells))
    return total / weights.sum(dtype=float)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("own_variances", [False, True])
def test_scores_follow_the_formulas_with_and_without_a_ubm(mode, own_variances):
    ubm, models, features, weights = world(own_variances=own_variances)
    everyone = [*(models[speaker] for speaker in range(3)), ubm]
    expected = np.array([[naive(mode, gmm, features.values, each) for gmm in everyone] for each in weights])
    alone = Likelihood(mode)({}, models.arrays())(features, weights)
    ratios = Likelihood(mode)(ubm.arrays(), models.arrays())(features, weights)
    np.testing.assert_allclose(alone, expected[:, :3], atol=1e-4)
    np.testing.assert_allclose(ratios, expected[:, :3] - expected[:, 3:], atol=1e-4)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("pruning", [None, Pruning()])
def test_no_bit_depends_on_threads_or_on_the_other_weightings(mode, pruning, monkeypatch):
    ubm, models, features, weights = world(speakers=30, frames=200)
    together = Likelihood(mode, pruning)(ubm.arrays(), models.arrays())(features, weights)
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        score = Likelihood(mode, pruning)(ubm.arrays(), models.arrays())
        alone = thread_map(lambda each, score=score: score(features, each[None])[0], list(weights))
        np.testing.assert_array_equal(alone, together)


def test_models_that_do_not_come_from_the_ubm_are_refused():
    ubm, models, *_ = world(own_variances=True)
    smaller = Gmm(ubm.weights[:3], ubm.means[:3], ubm.variances[:3])
    with pytest.raises(SidlabError, match="ubm"):
        Likelihood()(smaller.arrays(), models.arrays())


@pytest.mark.parametrize("mode", MODES)
def test_the_fast_mode_finds_the_winner_and_its_exact_score(mode):
    ubm, models, features, weights = world(speakers=100, frames=400)
    exact, fast = (
        Likelihood(mode, pruning)(ubm.arrays(), models.arrays())(features, weights)
        for pruning in (None, Pruning())
    )
    assert fast.argmax(axis=1).tolist() == exact.argmax(axis=1).tolist() == [1, 1, 1]
    np.testing.assert_allclose(fast.max(axis=1), exact.max(axis=1), atol=1e-9)
    assert np.isclose(fast, exact, atol=1e-9).mean() < 0.25  # most speakers did drop out
    assert np.corrcoef(fast[0], exact[0])[0, 1] > 0.5


@pytest.mark.parametrize(
    "pruning", [Pruning(frames=1), Pruning(beam=1e-6, fewest=1), Pruning(frames=3, beam=1)]
)
def test_however_hard_it_prunes_the_winner_is_a_finalist(pruning):
    ubm, models, features, weights = world(speakers=60, frames=100)
    exact, fast = (
        Likelihood(pruning=each)(ubm.arrays(), models.arrays())(features, weights) for each in (None, pruning)
    )
    np.testing.assert_allclose(fast.max(axis=1), exact[range(3), fast.argmax(axis=1)], atol=1e-9)


@pytest.mark.parametrize(("speakers", "frames"), [(2, 400), (50, 3)])
def test_the_fast_mode_is_exact_when_there_is_nothing_to_prune(speakers, frames):
    ubm, models, features, weights = world(speakers, frames)
    exact, fast = (
        Likelihood(pruning=pruning)(ubm.arrays(), models.arrays())(features, weights)
        for pruning in (None, Pruning())
    )
    np.testing.assert_allclose(fast, exact, atol=1e-9)

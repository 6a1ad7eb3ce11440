"""Supervectors and i-vectors against their float64 formulas."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from scipy.special import softmax
from scipy.stats import norm

from sidlab.stages.embeddings import ivector
from sidlab.stages.embeddings.ivector import IVector, TotalVariability
from sidlab.stages.embeddings.supervector import Supervector
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures

_RNG = np.random.default_rng(0)
UBM = {
    "weights": np.array([0.1, 0.2, 0.3, 0.4]),
    "means": np.array([[0, 0, 0], [6, 0, 1], [0, 7, 0], [2, 1, 8.0]]),
    "variances": _RNG.uniform(0.5, 2, (4, 3)),
}
DEVIATIONS = np.sqrt(UBM["variances"])
TRUTH = _RNG.normal(0, 0.3, (4, 3, 2))


def spoken(count):
    """Features of unequal lengths, drawn from a total variability model of rank 2."""
    rng = np.random.default_rng(1)

    def frames():
        means = UBM["means"] + DEVIATIONS * (TRUTH @ rng.normal(size=2))
        mixtures = rng.choice(4, rng.integers(5, 200), p=UBM["weights"])
        return rng.normal(means[mixtures], DEVIATIONS[mixtures])

    return [Features.of(frames()) for _ in range(count)]


def training(features):
    return [UtteranceFeatures("utterance", "a", None, lambda one=one: [one]) for one in features]


def naive_statistics(features):
    """Counts, and sums about the UBM's means."""
    frames = features.values[:, None].astype(float)
    posteriors = softmax(
        np.log(UBM["weights"]) + norm.logpdf(frames, UBM["means"], DEVIATIONS).sum(axis=2), 1
    )
    return posteriors.sum(axis=0), np.einsum("tm,tmd->md", posteriors, frames - UBM["means"])


def naive_posterior(loadings, counts, first):
    """The mean and covariance of w, with the supervector's matrices written out."""
    matrix = (loadings[..., 1:] * DEVIATIONS[..., None]).reshape(12, -1)
    centred = (first - counts[:, None] * loadings[..., 0] * DEVIATIONS).ravel()
    weighted = matrix.T @ np.diag(1 / UBM["variances"].ravel())
    covariance = np.linalg.inv(np.eye(matrix.shape[1]) + weighted @ np.diag(counts.repeat(3)) @ matrix)
    return covariance @ weighted @ centred, covariance


def test_a_supervector_is_the_map_means_in_campbells_scaling():
    features = spoken(3)
    for ours, (counts, first) in zip(
        Supervector(5)(UBM)(features), map(naive_statistics, features), strict=True
    ):
        moves = first / (counts[:, None] + 5)
        np.testing.assert_allclose(
            ours, (np.sqrt(UBM["weights"])[:, None] * moves / DEVIATIONS).ravel(), atol=1e-5
        )


def test_an_ivector_is_the_posterior_mean():
    features, loadings = spoken(5), np.random.default_rng(2).normal(0, 0.3, (4, 3, 6)).astype(np.float32)
    expected = [naive_posterior(loadings, *naive_statistics(one))[0] for one in features]
    np.testing.assert_allclose(IVector()(UBM | {"loadings": loadings})(features), expected, atol=1e-4)


@pytest.mark.parametrize("rank", [3, 37])
def test_an_iteration_is_em_and_then_minimum_divergence(rank, monkeypatch):
    monkeypatch.setattr(ivector, "_BLOCK", 40)
    monkeypatch.setattr(ivector, "_BATCH", 3)
    counts, first = map(np.array, zip(*map(naive_statistics, spoken(90)), strict=True))
    start = np.random.default_rng(2).normal(0, 0.3, (4, 3, 1 + rank)).astype(np.float32)
    ours = TotalVariability(start).improved(counts.astype("f"), (first / DEVIATIONS).astype("f"))

    posteriors = [naive_posterior(start, *each) for each in zip(counts, first, strict=True)]
    means = np.array([[1, *mean] for mean, _ in posteriors])
    covariances = np.array([np.pad(covariance, (1, 0)) for _, covariance in posteriors])
    prior = np.cov(means.T, bias=True) + covariances.mean(axis=0)
    for mixture in range(4):
        moments = np.einsum("u,uij->ij", counts[:, mixture], covariances + means[:, None] * means[..., None])
        best = (first / DEVIATIONS)[:, mixture].T @ means @ np.linalg.inv(moments)
        # The new loadings give a standard normal w the distribution that the fitted prior would give.
        np.testing.assert_allclose(ours[mixture, :, 0], best @ means.mean(axis=0), atol=1e-5)
        np.testing.assert_allclose(
            ours[mixture, :, 1:] @ ours[mixture, :, 1:].T, best @ prior @ best.T, atol=1e-5
        )


def test_training_finds_the_subspace_whatever_the_number_of_threads(monkeypatch):
    utterances, results = training(spoken(300)), set()
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        loadings = IVector(2, iterations=8).fit(UBM, utterances, 0)["loadings"]
        results.add(loadings.tobytes())
    assert len(results) == 1
    assert subspace_angles(loadings[..., 1:].reshape(12, 2), TRUTH.reshape(12, 2)).max() < 0.1
    assert np.linalg.norm(loadings[..., 1:]) == pytest.approx(np.linalg.norm(TRUTH), rel=0.1)


@pytest.mark.parametrize(("count", "rank"), [(1, 1), (4, 3), (30, 12)])
def test_the_rank_shrinks_to_the_data_and_an_unused_mixture_does_no_harm(count, rank):
    features, ubm = spoken(count), UBM | {"means": UBM["means"] + [[1000], [0], [0], [0]]}
    vectors = IVector()(IVector().fit(ubm, training(features), 0))(features)
    assert vectors.shape == (count, rank) and np.isfinite(vectors).all()


def test_settings_that_cannot_work_are_refused_by_their_keys():
    huge = {"weights": np.full(2048, 1 / 2048), "means": np.zeros((2048, 3)), "variances": np.ones((2048, 3))}
    with pytest.raises(SidlabError, match=r"extractor.rank=600 with ubm.mixtures=2048.*rank to 312"):
        IVector(600).fit(huge, [], 0)
    with pytest.raises(SidlabError, match="system's ubm"):
        Supervector()({})

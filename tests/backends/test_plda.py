"""Length normalisation, LDA and PLDA, against float64 formulas and scikit-learn."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from sidlab.stages.backends.lda import Lda
from sidlab.stages.backends.length import LengthNorm
from sidlab.stages.backends.plda import Plda
from sidlab.stages.errors import SidlabError
from sidlab.stages.system import Embeddings


def labelled(vectors, speakers):
    rows = np.arange(len(vectors))
    return Embeddings(vectors.astype(np.float32), speakers, speakers, rows, 0 * rows)


def drawn(counts, dimensions=4, seed=0):
    """Shuffled vectors from a PLDA model, and its covariances within and between speakers."""
    within, between = np.random.default_rng(0).normal(size=(2, dimensions, dimensions)) + np.eye(dimensions)
    rng = np.random.default_rng(seed + 1)
    speakers = rng.permutation(np.arange(len(counts)).repeat(counts))
    means = 5 + rng.normal(size=(len(counts), dimensions)) @ between
    vectors = means[speakers] + rng.normal(size=(len(speakers), dimensions)) @ within
    return labelled(vectors, speakers), within.T @ within, between.T @ between


def test_length_normalisation_centres_on_the_background():
    fitted = LengthNorm().fit(labelled(np.array([[0, 2], [2, 0]]), np.arange(2)), 0)
    np.testing.assert_allclose(LengthNorm()(fitted, np.float32([[4, 5], [1, 1]])), [[0.6, 0.8], [0, 0]])


def test_lda_finds_scikit_learns_directions_and_whitens_within_speakers():
    data, lda = drawn([3, 9, 20, 5, 14, 2], dimensions=8)[0], Lda(3, smoothing=0)
    fitted = lda.fit(data, 0)
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(data.vectors.astype(float), data.speakers)
    assert subspace_angles(fitted["projection"], theirs.scalings_[:, :3]).max() < 1e-4
    vectors = lda(fitted, data.vectors)
    residuals = vectors - [vectors[data.speakers == speaker].mean(axis=0) for speaker in data.speakers]
    np.testing.assert_allclose(residuals.T @ residuals / (53 - 6), np.eye(3), atol=1e-4)
    np.testing.assert_allclose(vectors.mean(axis=0), 0, atol=1e-6)


@pytest.mark.parametrize(("smoothing", "dimensions"), [(0, 2), (1, 8)])
def test_lda_keeps_the_dimensions_that_the_data_allow(smoothing, dimensions):
    assert Lda(100, smoothing).fit(drawn([9, 9, 9], 8)[0], 0)["projection"].shape == (8, dimensions)


@pytest.mark.parametrize("smoothing", [0, 2])
def test_pldas_em_follows_its_formulas(smoothing):
    data = drawn([1, 2, 7, 3, 3, 12, 1, 5])[0]
    groups = [data.vectors[data.speakers == speaker].astype(float) for speaker in range(8)]
    mean = np.mean([own.mean(axis=0) for own in groups], axis=0)
    within = between = prior = np.eye(4) * data.vectors.var(axis=0, dtype=float).mean() / 2
    for _ in range(3):
        inside = apart = 4 * smoothing * prior
        for own in groups:
            covariance = np.linalg.inv(np.linalg.inv(between) + len(own) * np.linalg.inv(within))
            offset = covariance @ np.linalg.solve(within, (own - mean).sum(axis=0))
            apart = apart + covariance + np.outer(offset, offset)
            inside = inside + len(own) * covariance + (own - mean - offset).T @ (own - mean - offset)
        within, between = inside / (34 + 4 * smoothing), apart / (8 + 4 * smoothing)
    for ours, theirs in zip(Plda(3, smoothing).covariances(data), (mean, within, between), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_plda_recovers_the_covariances_that_made_the_data():
    data, within, between = drawn(np.tile([1, 2, 5], 2000))
    _, our_within, our_between = Plda(50).covariances(data)
    assert np.linalg.norm(our_within - within) < 0.05 * np.linalg.norm(within)
    assert np.linalg.norm(our_between - between) < 0.08 * np.linalg.norm(between)


def test_a_score_is_the_joint_likelihood_ratio_for_any_number_of_enrolment_vectors():
    background, enrolment, tests = drawn([4] * 30)[0], drawn([1, 2, 7], seed=1)[0], drawn([1] * 5, seed=2)[0]
    mean, within, between = Plda().covariances(background)

    def one_speaker(vectors):
        count = len(vectors)
        covariance = np.kron(np.eye(count), within) + np.kron(np.ones((count, count)), between)
        return multivariate_normal(np.tile(mean, count), covariance).logpdf(np.ravel(vectors))

    groups = [enrolment.vectors[enrolment.speakers == speaker] for speaker in range(3)]
    expected = [
        [one_speaker([*own, test]) - one_speaker(own) - one_speaker([test]) for own in groups]
        for test in tests.vectors
    ]
    np.testing.assert_allclose(
        Plda()(Plda().fit(enrolment, background, 0), tests.vectors), expected, atol=1e-6
    )


@pytest.mark.parametrize("smoothing", [0, 1])
@pytest.mark.parametrize("counts", [[1], [5], [1, 1, 1], [1, 2, 6]])
def test_a_tiny_background_still_tells_its_speakers_apart(counts, smoothing):
    data, lda, plda = drawn(counts, dimensions=30)[0], Lda(smoothing=smoothing), Plda(smoothing=smoothing)
    data = labelled(lda(lda.fit(data, 0), data.vectors), data.speakers)
    scores = plda(plda.fit(data, data, 0), data.vectors)
    assert np.isfinite(scores).all()
    np.testing.assert_array_equal(scores.argmax(axis=1), data.speakers)


def test_supervectors_are_refused_before_their_covariance_fills_the_memory():
    with pytest.raises(SidlabError, match=r"at most 2048 dimensions, not 100000.*back_end"):
        Lda().fit(labelled(np.zeros((2, 100_000)), np.arange(2)), 0)


def test_an_empty_background_is_refused_by_its_key():
    with pytest.raises(SidlabError, match="background_roles"):
        Plda().fit(drawn([2, 2])[0], labelled(np.zeros((0, 0)), np.arange(0)), 0)

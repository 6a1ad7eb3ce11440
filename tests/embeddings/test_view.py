import numpy as np
import pytest
from scipy.fft import dct
from scipy.special import softmax

from sidlab.stages.backends.whitening import Whitening, whitened
from sidlab.stages.embeddings import view
from sidlab.stages.embeddings.view import View, cepstra, statistics
from sidlab.stages.errors import SidlabError
from sidlab.stages.gmm.em import Em

VIEW = View("low", cepstra=5, deltas=3, band=(0.25, 0.75), root=0.2, mixtures=4, temperature=3)
SPECTRA = np.random.default_rng(0).normal(-5, 3, (500, 16)).astype(np.float32)


def test_cepstra_against_the_formula():
    static = dct(np.exp(SPECTRA[:, 4:12].astype(np.float64)) ** 0.2, norm="ortho")[:, :5]
    deltas = [static[min(at + 1, 499), :3] - static[max(at - 1, 0), :3] for at in range(500)]
    fitted = VIEW.fit([SPECTRA], np.random.default_rng(0))
    np.testing.assert_allclose(cepstra(fitted, SPECTRA), np.hstack([static, deltas]), atol=1e-5)


def test_statistics_against_the_formula(monkeypatch):
    rng = np.random.default_rng(1)
    frames = cepstra(VIEW.fit([SPECTRA], rng), SPECTRA).astype(np.float64)
    frames -= frames.mean(axis=0)
    gmm = Em()(frames, 4, rng)
    monkeypatch.setattr(view, "_EM", lambda *_: gmm)

    apart = frames[:, None] - gmm.means
    densities = gmm.weights * (np.exp(-(apart**2) / gmm.variances / 2) / np.sqrt(gmm.variances)).prod(axis=2)
    shares, weights = softmax(np.log(densities) / 3, axis=1), rng.random(500)
    centres = shares.T @ frames / shares.sum(axis=0)[:, None]
    first = np.einsum("t,tm,tmd->md", weights, shares, frames[:, None] - centres) / np.sqrt(gmm.variances)
    found = statistics(VIEW.fit([SPECTRA], rng), SPECTRA, weights)
    np.testing.assert_allclose(found, np.column_stack([weights @ shares, first]), atol=2e-3)


def test_a_band_too_narrow_for_its_cepstra_is_refused():
    with pytest.raises(SidlabError, match="the view thin has 4 filters"):
        View("thin", cepstra=5, deltas=0, band=(0, 0.25)).fit([SPECTRA], np.random.default_rng(0))


def test_whitening_against_the_formula():
    rng, speakers = np.random.default_rng(0), np.arange(10).repeat(30)
    heard = rng.normal(size=(10, 4, 5))[speakers] + rng.normal(size=(300, 4, 5))
    heard += (rng.normal(size=(300, 2)) @ rng.normal(size=(2, 20))).reshape(heard.shape)

    def covariance(rows):
        strays = rows - np.array([rows[speakers == speaker].mean(axis=0) for speaker in speakers])
        return strays.T @ strays / len(rows)

    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def whiten(rows, matrix):
        return rows @ np.linalg.cholesky(np.linalg.inv(matrix))

    blocks = [(block, covariance(block)) for block in heard.transpose(1, 0, 2)]
    vectors = unit(
        np.hstack([whiten(block, 5 * own / own.trace() + 0.2 * np.eye(5)) for block, own in blocks])
    )
    variances, axes = np.linalg.eigh(covariance(vectors))
    low_rank = axes[:, -2:] * variances[-2:] @ axes[:, -2:].T + variances[:-2].mean() * np.eye(20)
    expected = unit(whiten(vectors - vectors.mean(axis=0), low_rank))

    heard = heard.astype(np.float32)
    found = whitened(Whitening(shrinkage=0.2, directions=2).fit(heard, speakers, rng), heard)
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-4)


def test_one_recording_a_speaker_leaves_nothing_to_whiten():
    heard = np.random.default_rng(0).normal(size=(9, 4, 5)).astype(np.float32)
    fitted = Whitening().fit(heard, np.arange(9), np.random.default_rng(0))
    assert np.isfinite(whitened(fitted, heard)).all()

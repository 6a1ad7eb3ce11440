from dataclasses import replace

import numpy as np
import pytest
from scipy.fft import dct, idct
from scipy.special import softmax

from sidlab.stages.embeddings import stream
from sidlab.stages.embeddings.stream import BaumWelch, Stream, cepstra
from sidlab.stages.errors import SidlabError
from sidlab.stages.gmm.em import Em

STREAM = Stream("low", cepstra=5, deltas=3, band=(0.25, 0.75), root=0.2, mixtures=4, temperature=3)
SPECTRA = np.random.default_rng(0).normal(-5, 3, (500, 16)).astype(np.float32)


def test_cepstra_against_the_formula():
    static = dct(np.exp(SPECTRA[:, 4:12].astype(np.float64)) ** 0.2, norm="ortho")[:, :5]
    deltas = [static[min(at + 1, 499), :3] - static[max(at - 1, 0), :3] for at in range(500)]
    fitted = STREAM.fit([SPECTRA], np.random.default_rng(0))
    np.testing.assert_allclose(cepstra(fitted, SPECTRA), np.hstack([static, np.divide(deltas, 2)]), atol=1e-5)


def test_statistics_against_the_formula(monkeypatch):
    rng = np.random.default_rng(1)
    frames = cepstra(STREAM.fit([SPECTRA], rng), SPECTRA).astype(np.float64)
    gmm = Em()(frames, 4, rng)
    monkeypatch.setattr(stream, "_EM", lambda *_: gmm)

    apart = frames[:, None] - gmm.means
    densities = gmm.weights * (np.exp(-(apart**2) / gmm.variances / 2) / np.sqrt(gmm.variances)).prod(axis=2)
    shares, weights = softmax(np.log(densities) / 3, axis=1), rng.random(500)
    centres = shares.T @ frames / shares.sum(axis=0)[:, None]
    first = np.einsum("t,tm,tmd->md", weights, shares, frames[:, None] - centres) / np.sqrt(gmm.variances)
    found = BaumWelch(STREAM.fit([SPECTRA], rng))(SPECTRA, weights)
    np.testing.assert_allclose(found, np.column_stack([weights @ shares, first]), atol=2e-3)


def test_a_band_too_narrow_for_its_cepstra_is_refused():
    with pytest.raises(SidlabError, match="the stream thin has 4 filters"):
        Stream("thin", cepstra=5, deltas=0, band=(0, 0.25)).fit([SPECTRA], np.random.default_rng(0))


def test_mean_removal_against_the_formula():
    roots = np.exp(0.2 * SPECTRA[:, 4:12].astype(np.float64))
    smooth = idct(dct(np.log(roots.mean(axis=0)), norm="ortho")[:3] * [1, 0.5, 0.5], n=8, norm="ortho")
    fitted = replace(STREAM, mean_cepstra=3, mean_share=0.5).fit([SPECTRA], np.random.default_rng(0))
    expected = dct(roots / np.exp(smooth), norm="ortho")[:, :5]
    np.testing.assert_allclose(cepstra(fitted, SPECTRA)[:, :5], expected, atol=1e-5)


def test_mean_removal_undoes_a_smooth_equaliser_in_each_utterance_of_a_stack():
    fitted = replace(STREAM, band=(0, 1), mean_cepstra=3).fit([SPECTRA], np.random.default_rng(0))
    coloured = SPECTRA + idct(np.float32([4, -6, 3]), n=16, norm="ortho")
    np.testing.assert_allclose(*cepstra(fitted, np.stack([SPECTRA, coloured])), atol=1e-4)


def test_only_the_aligning_cepstra_decide_the_posteriors():
    aligned, short = replace(STREAM, alignment=2), replace(STREAM, cepstra=2, deltas=0)
    found, expected = (
        BaumWelch(one.fit([SPECTRA], np.random.default_rng(0)))(SPECTRA[:99]) for one in (aligned, short)
    )
    assert found.shape == (4, 9)
    np.testing.assert_allclose(found[:, :3], expected, atol=2e-3)

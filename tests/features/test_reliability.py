"""The selection of frames and bands, and scoring under it."""

from dataclasses import replace

import numpy as np
import pytest
from python_speech_features import get_filterbanks, sigproc

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.features.reliability import EstimatedSnr, OracleSnr
from sidlab.stages.gmm.likelihood import Likelihood
from sidlab.stages.gmm.map import Map
from sidlab.stages.scoring.trained import TrainedSystem, score_test
from sidlab.stages.system import System

RATE, FRONT_END = 8000, Mfcc(33, 3, 6)
NOISE = np.random.default_rng(0).normal(0, 0.002, 12_000).astype(np.float32)
SWEEP = np.sin(np.pi * np.arange(9000) ** 2 / 18_000) * np.geomspace(1, 0.01, 9000)
SPEECH = np.pad(SWEEP, (3000, 0)).astype(np.float32)


def power(samples):
    frames = sigproc.framesig(sigproc.preemphasis(samples.astype(float), 0.97), 200, 80, np.hamming)
    return sigproc.powspec(frames, 256)


def snr(speech, noise, cells):
    filters = get_filterbanks(33, 256, RATE).reshape(3, 11, -1)
    bins = filters.sum(axis=1) >= 0.5 if cells == "bands" else [slice(None)]
    ratios = [speech[:, band].sum(axis=1) / noise[..., band].sum(axis=-1) for band in bins]
    return 10 * np.log10(np.maximum(np.transpose(ratios), 1e-30))


def estimated_snr(samples, cells, exponent=1):
    energies, spectra = power(samples).sum(axis=1), power(samples) ** exponent
    noise = spectra[energies <= energies[:10].mean()].mean(axis=0)
    return snr(np.maximum(spectra - 1.1 * noise, 0.001 * noise) ** 2, noise**2, cells)


@pytest.mark.parametrize("cells", ["frames", "bands"])
@pytest.mark.parametrize(("spectrum", "exponent"), [("energy", 1), ("magnitude", 0.5)])
@pytest.mark.parametrize("threshold", [3, 30])
def test_the_estimate_follows_the_papers_equations(cells, spectrum, exponent, threshold):
    weights = EstimatedSnr(FRONT_END, cells, threshold, spectrum=spectrum)(SPEECH + NOISE, RATE)
    np.testing.assert_array_equal(weights.values, estimated_snr(SPEECH + NOISE, cells, exponent) >= threshold)
    assert 0 < weights.values.mean() < 1 and not weights.fallback


@pytest.mark.parametrize("cells", ["frames", "bands"])
def test_the_oracle_knows_the_true_snr(cells):
    oracle = OracleSnr(FRONT_END, cells, threshold_db=15)
    expected = snr(power(SPEECH), power(NOISE), cells) >= 15
    np.testing.assert_array_equal(oracle(SPEECH + NOISE, RATE, NOISE).values, expected)
    assert oracle(NOISE, RATE).values.all()


@pytest.mark.parametrize("gain", [1e-6, 32768])
def test_the_level_of_the_recording_does_not_matter(gain):
    select = EstimatedSnr(FRONT_END)
    samples = SPEECH + NOISE
    np.testing.assert_array_equal(select(samples * gain, RATE).values, select(samples, RATE).values)


def test_with_no_reliable_cell_the_best_twentieth_is_kept():
    weights, expected = EstimatedSnr(FRONT_END)(NOISE, RATE), estimated_snr(NOISE, "bands")
    assert weights.fallback and weights.values.sum() == np.ceil(expected.size / 20)
    assert expected[weights.values == 1].min() > expected[weights.values == 0].max()


@pytest.mark.parametrize("samples", [np.zeros(4000, np.float32), NOISE[:50], SPEECH])
def test_some_cell_is_always_kept(samples):
    values = EstimatedSnr(FRONT_END)(samples, RATE).values
    assert np.isfinite(values).all() and values.any()


def trained(*reliabilities, front_end=FRONT_END):
    means = np.random.default_rng(0).normal(0, 1, (5, 4, 18))
    scorer = Likelihood("separate")
    score = scorer({}, {"weights": np.full(4, 0.25), "means": means, "variances": np.ones((4, 18))})
    return [
        TrainedSystem(System(front_end, Map(), scorer, reliability=each), score) for each in reliabilities
    ]


def test_a_fallback_is_flagged_and_never_ties():
    systems = trained(None, EstimatedSnr(FRONT_END), lambda samples, rate: np.zeros((149, 1)))
    scores, fallback = score_test(systems, NOISE, RATE)
    assert fallback.tolist() == [False, True, True]
    assert [len(set(row)) for row in scores] == [5, 5, 5]


def test_leading_digital_silence_does_not_blind_the_noise_estimate():
    systems = trained(EstimatedSnr(FRONT_END), OracleSnr(FRONT_END))
    padded, _ = score_test(systems, np.pad(SPEECH + NOISE, 2000), RATE, np.pad(NOISE, 2000))
    np.testing.assert_array_equal(padded, score_test(systems, SPEECH + NOISE, RATE, NOISE)[0])


@pytest.mark.parametrize("drop", [None, 30])
def test_systems_score_together_as_they_do_alone(drop):
    front_end = replace(FRONT_END, drop_silence_db=drop)
    systems = trained(None, EstimatedSnr(front_end), EstimatedSnr(front_end, "frames"), front_end=front_end)
    alone = [score_test([system], SPEECH + NOISE, RATE)[0][0] for system in systems]
    np.testing.assert_array_equal(score_test(systems, SPEECH + NOISE, RATE)[0], alone)
    assert len({scores.tobytes() for scores in alone}) == 3


def test_weights_of_another_shape_are_refused():
    with pytest.raises(SidlabError, match="framing and bands"):
        score_test(trained(EstimatedSnr(Mfcc(32, 2, 9))), SPEECH + NOISE, RATE)

"""Digital silence, and the contract that any front end is held to."""

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.features.silence import audible

SOUND = np.random.default_rng(0).normal(0, 0.1, 4000).astype(np.float32)


@pytest.mark.parametrize("level", [0, 0.01])
def test_padding_and_muting_change_no_feature(level):
    flat = np.full(900, level, np.float32)
    padded = np.concatenate([flat, SOUND[:1500], flat, SOUND[1500:], flat])
    np.testing.assert_array_equal(extract(Mfcc(), padded, 8000).values, Mfcc()(SOUND, 8000).values)


def test_quiet_sound_and_short_gaps_are_kept():
    samples = np.concatenate([SOUND, np.zeros(100, np.float32), SOUND * 1e-3])
    assert len(samples[audible(samples, 8000)]) == len(samples)


@pytest.mark.parametrize("length", [1, 4000])
def test_nothing_but_silence_gives_finite_features(length):
    front_end = Mfcc(c0=True, energy=True, deltas=2, normalise="mean_variance", drop_silence_db=30)
    assert np.isfinite(extract(front_end, np.zeros(length, np.float32), 8000).values).all()


def test_a_plain_array_is_one_band():
    features = extract(lambda samples, rate: samples.reshape(-1, 4).astype(float), SOUND, 8000)
    assert (features.values.dtype, features.bands.tolist(), len(features.frames)) == ("f4", [0] * 4, 1000)


@pytest.mark.parametrize("given", [np.zeros(5), np.zeros((0, 3)), np.full((2, 3), np.nan), None])
def test_unusable_features_are_refused(given):
    with pytest.raises(SidlabError, match="the front end"):
        extract(lambda samples, rate: given, SOUND, 8000)

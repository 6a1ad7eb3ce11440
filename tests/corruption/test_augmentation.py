import numpy as np
import pytest

from sidlab.stages.corpora.readers.voices import Sentence
from sidlab.stages.corruption.augmentation import NoisyCopies
from sidlab.stages.corruption.level import active_power, mean_power
from sidlab.stages.errors import SidlabError

RATE = 8000
SPEECH = Sentence(0, 1, "f", 1).read(RATE)


def copies_of(samples, seed=0, **settings):
    return list(NoisyCopies(**settings)(samples, RATE, np.random.default_rng(seed)))


@pytest.mark.parametrize("babble", [0, 1])
def test_the_original_comes_first_and_each_part_of_the_range_gets_a_copy(babble):
    original, *noisy = copies_of(SPEECH, copies=5, snr=(0, 25), babble=babble)
    snrs = [10 * np.log10(active_power(SPEECH, RATE) / mean_power(copy - SPEECH)) for copy in noisy]
    np.testing.assert_array_equal(original, SPEECH)
    assert sorted(snr // 5 for snr in snrs) == [0, 1, 2, 3, 4]
    assert {copy.dtype for copy in noisy} == {np.dtype(np.float32)}


def test_the_generator_decides_the_noise():
    np.testing.assert_array_equal(copies_of(SPEECH), copies_of(SPEECH))
    assert not np.array_equal(copies_of(SPEECH), copies_of(SPEECH, seed=1))


def test_padding_is_not_filled_with_noise():
    assert all(len(copy) <= len(SPEECH) for copy in copies_of(np.pad(SPEECH, RATE), copies=2))


@pytest.mark.parametrize("samples", [np.zeros(RATE, np.float32), SPEECH[9000:9001], SPEECH[9000:9050]])
def test_silence_and_scraps_stay_finite(samples):
    assert np.isfinite(copies_of(samples, reverberation=0.5, equaliser=0.5, band_limit=0.5, coded=0.5)).all()


@pytest.mark.parametrize("kind", ["noise", "reverberation", "equaliser", "band_limit"])
def test_a_chance_is_met_exactly_among_few_copies(kind):
    for seed in range(5):
        original, *copies = copies_of(SPEECH, seed, copies=6, **{"noise": 0, kind: 1 / 3})
        assert sum(not np.array_equal(copy, original) for copy in copies) == 2
        assert {(len(copy), copy.dtype) for copy in copies} == {(len(SPEECH), np.dtype(np.float32))}


@pytest.mark.parametrize(("coded", "most"), [(0, 0.03), (1, 1e-4)])
def test_a_band_limit_narrows_wide_band_audio(coded, most):
    white, rng = np.random.default_rng(0).standard_normal(16000, np.float32), np.random.default_rng(0)
    _, copy = NoisyCopies(copies=1, noise=0, band_limit=1, coded=coded)(white, 16000, rng)
    power = np.abs(np.fft.rfft(copy)) ** 2
    assert power[5000:].mean() < most * power[1000:2000].mean()


def test_an_empty_band_is_refused():
    with pytest.raises(SidlabError, match="low_hz below"):
        NoisyCopies(low_hz=(300, 3500))

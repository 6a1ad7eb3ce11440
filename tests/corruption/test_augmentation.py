import numpy as np
import pytest

from sidlab.stages.corpora.readers.voices import Sentence
from sidlab.stages.corruption.augmentation import NoisyCopies
from sidlab.stages.corruption.level import active_power, mean_power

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
    assert np.isfinite(copies_of(samples)).all()

import numpy as np
import pytest

from sidlab.stages.corpora.readers.voices import Sentence
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.filter_bank import FilterBank, Subtraction

RATE = 8000
SPEECH = Sentence(0, 1, "f", 1).read(RATE)


def test_against_the_formula():
    front_end, samples = FilterBank(), SPEECH[: 512 + 128 * 100].astype(np.float64)
    emphasised = np.append(samples[0], samples[1:] - 0.97 * samples[:-1])
    frames = np.array([emphasised[128 * frame :][:512] * np.hamming(512) for frame in range(101)])
    energies = np.abs(np.fft.rfft(frames)) ** 2 @ front_end.filter_bank(RATE)
    energies = np.maximum(energies - 2 * np.quantile(energies, 0.2, axis=0), 0.1 * energies)
    expected = np.log(energies / np.quantile(energies.mean(axis=1), 0.95))
    np.testing.assert_allclose(front_end(samples.astype(np.float32), RATE), expected, atol=0.02)


def test_gain_has_no_effect():
    np.testing.assert_allclose(FilterBank()(SPEECH / 256, RATE), FilterBank()(SPEECH, RATE), atol=1e-3)


def test_subtraction_follows_the_noise_without_leading_silence():
    noise = np.repeat(np.float32([1, 50]), 300)[:, None]
    speaking = np.arange(600) % 100 < 60
    left = Subtraction(times=1, kept=0)(noise + np.float32(1000) * speaking[:, None])
    np.testing.assert_array_equal(left[:, 0], 1000 * speaking)


@pytest.mark.parametrize("rate", [8000, 16000, 44100])
@pytest.mark.parametrize("samples", [np.zeros(RATE, np.float32), SPEECH[9000:9001]])
def test_silence_and_scraps_stay_finite(samples, rate):
    assert np.isfinite(FilterBank()(samples, rate)).all()


@pytest.mark.parametrize(
    ("settings", "remedy"), [({"high_hz": 5000}, "high_hz"), ({"filters": 999}, "fewer")]
)
def test_filters_that_do_not_fit_are_refused(settings, remedy):
    with pytest.raises(SidlabError, match=remedy):
        FilterBank(**settings)(SPEECH, RATE)


def test_dereverberation_against_the_formula():
    wet = np.exp(FilterBank()(SPEECH, RATE).astype(np.float64))
    dry = np.maximum(wet - 0.25 * np.pad(wet, [(4, 0), (0, 0)])[:-4], 0.1 * wet)
    apart = FilterBank(dereverberation=0.25)(SPEECH, RATE) - np.log(dry)
    np.testing.assert_allclose(apart, apart.mean(), atol=1e-3)  # the level is set afterwards
    assert np.isfinite(FilterBank(dereverberation=0.25)(SPEECH[9000:9700], RATE)).all()

"""Placing and mixing noise, the generated noises, and trimming."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from sidlab.stages.corruption.level import active_power, mean_power, telephone_band
from sidlab.stages.corruption.mixing import Corruption, added_noise, place, read_noise
from sidlab.stages.corruption.synthetic_noises import BandNoises, SyntheticNoises
from sidlab.stages.corruption.trimming import Trimmed
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.seeding import generator

RATE = 8000


def hiss(length, seed=0):
    return np.random.default_rng(seed).normal(0, 0.1, length).astype(np.float32)


SPEECH = hiss(16_000) * np.repeat(np.float32([0.003, 1, 0.5, 0.003]), 4000)


def clip(samples):
    return SimpleNamespace(read=lambda rate: samples)


def added(noise, snr=10, utterance="u", **options):
    mixing = Corruption(dict, **{"weighting": "none", **options})
    measured, power = mixing.measured_noise("noise", noise, RATE), mixing.speech_power(SPEECH, RATE)
    placement = place(measured, len(SPEECH), power, generator(utterance))
    return added_noise(noise, *placement, snr, len(SPEECH))


def decibels(power, noise):
    return 10 * np.log10(power / np.mean(np.square(noise, dtype=float)))


@pytest.fixture(scope="module")
def noises():
    return {name: read_noise(noise, RATE) for name, noise in SyntheticNoises()().items()}


@pytest.mark.parametrize("snr", [-5, 5, 20, 60])
def test_the_snr_is_achieved_in_every_noise(snr, noises):
    for noise in noises.values():
        mixed_in = (SPEECH + added(noise, snr)) - SPEECH
        assert decibels(active_power(SPEECH, RATE), mixed_in) == pytest.approx(snr, abs=0.1)


def test_whole_utterance_power_and_telephone_weighting(noises):
    rumble = noises["rumble"]
    assert decibels(mean_power(SPEECH), added(rumble, level="whole")) == pytest.approx(10, abs=0.1)
    level = active_power(telephone_band(SPEECH, RATE), RATE)
    assert decibels(level, telephone_band(added(rumble, weighting="g712"), RATE)) == pytest.approx(
        10, abs=0.1
    )


@pytest.mark.parametrize("length", [700, 15_999, 16_000, 16_001])
def test_a_short_noise_repeats(length):
    noise = added(hiss(length))
    assert decibels(active_power(SPEECH, RATE), noise) == pytest.approx(10, abs=0.1)
    np.testing.assert_array_equal(noise[length:], noise[:-length])


def test_the_silent_stretches_of_a_noise_are_never_used():
    noise = read_noise(clip(np.pad(hiss(20_000), 100_000)), RATE)
    for utterance in "abcdef":
        stretch = added(noise, utterance=utterance)
        assert decibels(active_power(SPEECH, RATE), stretch) == pytest.approx(10, abs=0.1)
        assert stretch.all()


@pytest.mark.parametrize("samples", [[], [0.0] * 500, [0.3] * 500, [0.1, np.nan]])
def test_an_unusable_noise_is_refused(samples):
    with pytest.raises(SidlabError, match="Remove or replace"):
        read_noise(clip(np.float32(samples)), RATE)


def test_a_noise_outside_the_telephone_band_is_not_raised_without_bound():
    whistle = BandNoises(((5000, 7000),))()["5000-7000 Hz"].read(16000)
    with pytest.raises(SidlabError, match=r"noise\.weighting=none"):
        Corruption(dict).measured_noise("whistle", whistle, 16000)


def test_the_eight_generated_noises_are_repeatable_and_distinct(noises):
    assert len(noises) == 8
    np.testing.assert_array_equal(SyntheticNoises()()["wind"].read(RATE), noises["wind"])
    spectra = [(np.abs(np.fft.rfft(noise.reshape(-1, 160))) ** 2).mean(axis=0) for noise in noises.values()]
    for one, other in combinations(spectra, 2):
        assert np.std(10 * np.log10(one / other)) > 2


def test_band_noise_stays_in_its_band():
    noise = BandNoises(((500, 1000),))()["500-1000 Hz"].read(RATE)
    power, hertz = np.abs(np.fft.rfft(noise)) ** 2, np.fft.rfftfreq(len(noise), 1 / RATE)
    assert power[(hertz < 500) | (hertz > 1000)].sum() < 1e-9 * power.sum()
    with pytest.raises(SidlabError, match="4000 Hz"):
        BandNoises(((3000, 5000),))()["3000-5000 Hz"].read(RATE)


def test_trimming_passes_over_a_click_and_starts_on_speech():
    clicked = SPEECH.copy()
    clicked[1000:1040] = 0.5
    np.testing.assert_array_equal(Trimmed(clip(clicked)).read(RATE), SPEECH[4000:])


@pytest.mark.parametrize("length", [10, 300, 4000])
def test_trimming_leaves_alone_what_has_no_lead_in(length):
    assert len(Trimmed(clip(hiss(length))).read(RATE)) == length

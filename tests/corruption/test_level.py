"""The active speech level, against P.56 method B written out sample by sample."""

import math

import numpy as np
import pytest

from sidlab.stages.corruption.level import active_power, mean_power, telephone_band


def bursts(rate, seed=0):
    rng = np.random.default_rng(seed)
    envelope = np.repeat([0.001, 1, 0.3, 0.001, 0.5, 0.001, 0.001, 0.001, 0.05, 0.8], rate // 5)
    return (0.2 * envelope * rng.standard_normal(len(envelope))).astype(np.float32)


def naive_level(samples, rate):
    """In decibels, with the standard's thresholds, which halve from full scale."""
    decay, hangover = math.exp(-1 / (0.03 * rate)), math.ceil(0.2 * rate)
    thresholds = [2.0**power for power in range(-15, 0)]
    active, waited, p, q = [0] * 15, [hangover] * 15, 0.0, 0.0
    for sample in samples.tolist():
        p = decay * p + (1 - decay) * abs(sample)
        q = decay * q + (1 - decay) * p
        for index, threshold in enumerate(thresholds):
            waited[index] = 0 if q >= threshold else waited[index] + 1
            active[index] += waited[index] <= hangover
    levels = 10 * np.log10(np.square(samples, dtype=float).sum() / np.maximum(active, 1))
    excess = levels - 20 * np.log10(thresholds)
    upper = np.argmax(excess <= 15.9)
    share = (excess[upper - 1] - 15.9) / (excess[upper - 1] - excess[upper])
    return levels[upper - 1] + share * (levels[upper] - levels[upper - 1])


@pytest.mark.parametrize("rate", [8000, 11025])
@pytest.mark.parametrize(("peak", "tolerance"), [(1, 1e-6), (0.7, 0.05), (0.1, 0.05)])
def test_agrees_with_the_naive_method(rate, peak, tolerance):
    samples = bursts(rate)
    samples *= peak / np.abs(samples).max()
    assert 10 * np.log10(active_power(samples, rate)) == pytest.approx(
        naive_level(samples, rate), abs=tolerance
    )


def test_pauses_and_gain_do_not_matter():
    samples = np.pad(bursts(8000), 4000)
    level = active_power(samples, 8000)
    assert active_power(np.pad(samples, 30_000), 8000) == pytest.approx(level)
    assert active_power(samples * 1e-5, 8000) == pytest.approx(level * 1e-10, rel=1e-3, abs=0)


def test_a_steady_tone_is_always_active():
    tone = np.sin(np.arange(80_000, dtype=np.float32))
    assert active_power(tone, 8000) == pytest.approx(0.5, rel=0.01)


def test_silence_and_a_click_get_their_mean_power():
    samples = np.zeros(8000, np.float32)
    assert active_power(samples, 8000) == 0
    samples[100] = 1
    assert active_power(samples, 8000) == mean_power(samples)


@pytest.mark.parametrize(
    ("hertz", "lowest", "highest"), [(50, -200, -30), (300, -0.5, 0), (3400, -0.5, 0), (3990, -200, -25)]
)
def test_the_telephone_band(hertz, lowest, highest):
    tone = (np.sin(2 * np.pi * hertz * np.arange(8000) / 8000) * np.hanning(8000)).astype(np.float32)
    assert lowest < 10 * np.log10(mean_power(telephone_band(tone, 8000)) / mean_power(tone)) < highest

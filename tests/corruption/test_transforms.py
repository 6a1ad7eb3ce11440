"""Filters, generated responses and codecs, which tests and augmentation share."""

from typing import get_args

import numpy as np
import pytest
from scipy import signal

from sidlab.stages.corruption.codecs import ADJUSTABLE, CodecName, through_codec
from sidlab.stages.corruption.filters import band_pass, convolve
from sidlab.stages.corruption.synthetic_responses import microphone_response, room_response


def noise(length, seed=0):
    return np.random.default_rng(seed).standard_normal(length, np.float32)


def vowel(rate, seconds=0.6):
    """Gliding, so that it matches itself at one lag only."""
    time = np.arange(int(seconds * rate) + 3) / rate
    return sum(np.sin(2 * np.pi * k * (130 + 90 * time) * time) / k for k in range(2, 13)).astype(np.float32)


def snr(clean, changed):
    return 10 * np.log10(np.sum(clean.astype(float) ** 2) / np.sum((clean - changed).astype(float) ** 2))


@pytest.mark.parametrize(("length", "taps"), [(1000, 30), (200, 900), (1, 5)])
def test_convolution_keeps_length_and_level(length, taps):
    samples, response = noise(length), noise(taps, 1)
    expected = np.convolve(samples.astype(float), response)[:length]
    expected *= np.linalg.norm(samples) / np.linalg.norm(expected)
    found = convolve(samples, response)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, expected, atol=1e-5)
    assert not convolve(0 * samples, response).any()


@pytest.mark.parametrize(("rate", "length"), [(8000, 4000), (16000, 4001), (8000, 135), (6000, 900)])
def test_band_pass_is_scipys_butterworth(rate, length):
    design = ((300, 3400), "bandpass") if rate > 6800 else (300, "highpass")
    expected = signal.sosfilt(signal.butter(4, *design, fs=rate, output="sos"), noise(length))
    np.testing.assert_allclose(band_pass(noise(length), rate, 300, 3400), expected, atol=1e-4)


def test_a_room_has_the_reverberation_asked_for():
    response = room_response(16000, np.random.default_rng(0), rt60=(0.5, 0.5), direct_db=(3, 3))
    assert -10 * np.log10(np.sum(response[1:] ** 2)) == pytest.approx(3, abs=0.01)
    decay = 10 * np.log10(np.cumsum(response[:0:-1] ** 2)[::-1] / np.sum(response[1:] ** 2))  # Schroeder
    assert 2 * np.sum((decay < -5) & (decay > -35)) / 16000 == pytest.approx(0.5, rel=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_a_microphone_colours_and_does_not_delay(seed):
    response = microphone_response(8000, np.random.default_rng(seed))
    assert 0.5 < np.std(20 * np.log10(np.abs(np.fft.rfft(response)))) < 12
    assert np.sum(response[:16] ** 2) > 0.9 * np.sum(response**2)


@pytest.mark.parametrize("rate", [8000, 16000, 44100])
@pytest.mark.parametrize("codec", get_args(CodecName))
def test_a_codec_changes_the_sound_but_not_its_timing(codec, rate):
    samples = vowel(rate)
    coded = through_codec(samples, rate, codec, 32000)
    assert (coded.dtype, coded.shape) == (np.float32, samples.shape)
    assert abs(signal.correlate(coded, samples).argmax() - len(samples) + 1) <= rate // 16000
    assert 8 < snr(samples, coded) < 60


@pytest.mark.parametrize("codec", get_args(CodecName))
def test_a_codec_takes_any_scale_and_length(codec):
    samples = vowel(8000, 0.2)
    for scale in (2.0**-30, 2.0**15):
        np.testing.assert_array_equal(
            through_codec(samples * scale, 8000, codec), through_codec(samples, 8000, codec) * scale
        )
    assert through_codec(samples[5:8], 8000, codec).shape == (3,)
    assert not through_codec(0 * samples, 8000, codec).any()


@pytest.mark.parametrize("codec", ADJUSTABLE)
def test_more_bits_lose_less(codec):
    samples = vowel(16000) + 0.1 * noise(len(vowel(16000)))
    low, high = (snr(samples, through_codec(samples, 16000, codec, bits)) for bits in (8000, 64000))
    assert high > low + 3

"""Responses from files, the telephone, and cutting out pauses."""

import numpy as np
import pytest
import soundfile
from scipy.io import savemat

from sidlab.stages.corruption.pauses import Pauses
from sidlab.stages.corruption.recorded_responses import responses_in
from sidlab.stages.corruption.telephone import Telephone
from sidlab.stages.errors import SidlabError

RATE = 8000


def hiss(seconds, level, seed=0, rate=RATE):
    return np.random.default_rng(seed).normal(0, level, int(seconds * rate)).astype(np.float32)


def tone(seconds, level, hertz=210, rate=RATE):
    return (level * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)).astype(np.float32)


def test_a_response_reads_alike_from_any_file_and_after_any_delay(tmp_path):
    echo = np.zeros(4800)
    echo[[0, 2400]] = 0.4, 0.8  # the reflection is the louder
    late = np.pad(echo, (9000, 0))
    soundfile.write(tmp_path / "prompt.wav", echo, 48000, "FLOAT")
    savemat(tmp_path / "aachen.mat", {"h_air": late[None], "air_info": {"fs": 48000, "room": "hall"}})
    savemat(tmp_path / "plain.MAT", {"h": 1000 * np.stack([late, late]), "fs": 48000.0})
    first, *others = (clip.read(RATE) for clip in responses_in(str(tmp_path)).values())
    assert len(others) == 2
    for other in others:
        np.testing.assert_allclose(other, first, atol=1e-6)
    assert sorted(np.argsort(first)[-2:]) == [16, 416]
    gains = np.abs(np.fft.rfft(first[:200], RATE))[100:3400]  # the direct sound stays flat
    assert 20 * np.log10(gains.max() / gains.min()) < 0.5


@pytest.mark.parametrize(
    "variables",
    [{"h": np.ones(9)}, {"h": np.zeros(9), "fs": RATE}, {"h": np.ones(9), "g": np.ones(9), "fs": RATE}, None],
)
def test_an_unusable_response_is_named(tmp_path, variables):
    path = tmp_path / "bad.mat"
    savemat(path, variables) if variables else path.write_bytes(b"not MATLAB")
    with pytest.raises(SidlabError, match=r"bad\.mat"):
        responses_in(str(path))["bad.mat"].read(RATE)


@pytest.mark.parametrize(("hertz", "gain_db"), [(100, -39.3), (300, -3), (1000, 0), (3400, -3)])
def test_the_telephone_band_at_16_khz(hertz, gain_db):
    sent = tone(1, 0.1, hertz, 16000)[:-1]
    received = Telephone(8000, (300, 3400), None, None)(sent, 16000)
    assert received.shape == sent.shape
    assert 20 * np.log10(received[4000:-4000].std() / sent.std()) == pytest.approx(gain_db, abs=0.5)


def test_the_telephone_passes_nothing_above_4_khz():
    received = Telephone(8000, (300, 3400), "gsm", None)(hiss(1, 0.1, rate=16000), 16000)
    power = np.abs(np.fft.rfft(received * np.hanning(16000))) ** 2
    assert power[4050:].sum() < 1e-8 * power.sum()


@pytest.mark.parametrize("scale", [1e-6, 1, 3e4])
def test_pauses_hold_no_sample_of_the_speech(scale):
    fricative = tone(0.3, 0.002, 3500)  # 48 dB under the vowel, and weaker than the hum
    speech = np.concatenate([np.zeros(4000), tone(0.5, 0.5), tone(0.4, 0.02), fricative, np.zeros(4000)])
    recording = (scale * (speech + tone(2.2, 0.002, 50) + hiss(2.2, 1e-4))).astype(np.float32)
    expected = np.concatenate([recording[:3200], recording[-3200:]])
    np.testing.assert_array_equal(Pauses()(recording, RATE), expected)


def test_speech_beside_a_loud_click_is_no_pause():
    syllables = tone(2, 0.003) * (1.05 + tone(2, 1, 4))
    syllables[8000:8040] = 1
    assert not len(Pauses()(syllables, RATE))


@pytest.mark.parametrize("samples", [tone(1, 0.3), tone(0.01, 0.3), np.pad(tone(1, 0.3), 4000)])
def test_a_test_with_no_pause_becomes_noise_that_owes_it_nothing(samples):
    given, other = (
        Pauses().or_white_noise(each, RATE, np.random.default_rng(0)) for each in (samples, hiss(1, 1))
    )
    np.testing.assert_array_equal(given, other)
    assert len(given) == RATE // 2

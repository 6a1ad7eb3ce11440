import kaldi_native_fbank as knf
import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.energy_vad import EnergyVad
from sidlab.stages.features.kaldi_fbank import KaldiFbank


def sound(length):
    rng = np.random.default_rng(length)
    swell = 0.01 + np.sin(np.arange(length) / 900) ** 2
    return (0.1 * swell * (rng.normal(size=length) + np.sin(np.arange(length) / 7)) + 0.02).astype(np.float32)


def reference(front_end, samples, rate):
    options = knf.FbankOptions()
    options.frame_opts.dither, options.frame_opts.samp_freq = 0, rate
    options.frame_opts.window_type, options.frame_opts.snip_edges = front_end.window, front_end.snip_edges
    options.mel_opts.num_bins, options.mel_opts.high_freq = front_end.filters, front_end.high_hz or 0
    fbank = knf.OnlineFbank(options)
    fbank.accept_waveform(rate, (samples / samples.std() * 10 ** (front_end.level_db / 20)).tolist())
    fbank.input_finished()
    return np.array([fbank.get_frame(frame) for frame in range(fbank.num_frames_ready)])


@pytest.mark.parametrize("length", [400, 4321, 90_000])
@pytest.mark.parametrize(
    ("front_end", "rate"),
    [
        (KaldiFbank(), 16000),
        (KaldiFbank(filters=40, window="hamming"), 8000),
        (KaldiFbank(high_hz=7600, snip_edges=False), 16000),
        (KaldiFbank(level_db=-70), 16000),
    ],
)
def test_it_matches_kaldi_native_fbank(front_end, rate, length):
    samples = sound(length)
    np.testing.assert_allclose(
        front_end(samples, rate).values, reference(front_end, samples, rate), atol=5e-3
    )


@pytest.mark.parametrize("gain", [1e-6, 32768])
def test_gain_has_no_effect(gain):
    samples = sound(8000)
    louder = KaldiFbank()(samples * np.float32(gain), 16000).values
    np.testing.assert_allclose(louder, KaldiFbank()(samples, 16000).values, atol=5e-3)


@pytest.mark.parametrize("snip_edges", [True, False])
@pytest.mark.parametrize("samples", [sound(1), sound(399), np.zeros(0, np.float32), np.ones(900, np.float32)])
def test_short_or_flat_audio_gives_finite_frames(samples, snip_edges):
    features = KaldiFbank(snip_edges=snip_edges, dither_db=-35, vad=EnergyVad())(samples, 16000).values
    assert len(features) and np.isfinite(features).all()


def test_a_band_above_the_audio_is_refused():
    with pytest.raises(SidlabError, match="high_hz"):
        KaldiFbank(high_hz=7600)(sound(800), 8000)


def test_dither_is_like_white_noise_at_its_level_and_repeats():
    tone = np.sin(np.arange(200_000) / 9).astype(np.float32) * 2**0.5
    noisy = tone + np.random.default_rng(0).normal(0, 0.01, len(tone)).astype(np.float32)
    dithered, expected = KaldiFbank(dither_db=-40)(tone, 16000).values, KaldiFbank()(noisy, 16000).values
    np.testing.assert_allclose(dithered.mean(axis=0), expected.mean(axis=0), atol=0.25)
    np.testing.assert_allclose(dithered.std(axis=0)[40:], expected.std(axis=0)[40:], atol=0.1)
    np.testing.assert_array_equal(dithered, KaldiFbank(dither_db=-40)(tone, 16000).values)


@pytest.mark.parametrize("noise", [1e-4, 0.2])
def test_the_vad_drops_pauses_and_keeps_short_gaps(noise):
    gains = np.repeat([noise, 1, noise, 1, noise], [16000, 8000, 800, 8000, 16000])
    samples = (np.random.default_rng(0).normal(size=len(gains)) * gains).astype(np.float32)
    kept = KaldiFbank(vad=EnergyVad())(samples, 16000)
    assert set(range(100, 205)) <= set(kept.frames) <= set(range(85, 220))
    np.testing.assert_array_equal(kept.values, KaldiFbank()(samples, 16000).values[kept.frames])

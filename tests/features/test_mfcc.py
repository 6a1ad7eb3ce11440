"""The front ends, against python_speech_features' own output."""

import numpy as np
import pytest
import python_speech_features as psf
from scipy.fft import dct

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.features.spectrum import Framing


def sound(rate=8000, seconds=0.9):
    """A tone in noise that swells by 60 dB."""
    time = np.arange(int(rate * seconds)) / rate
    noise = np.random.default_rng(0).standard_normal(len(time))
    return ((0.1 * noise + np.sin(2 * np.pi * 440 * time)) * np.logspace(-3.5, -0.5, len(time))).astype("f4")


def their_mfcc(samples, rate=8000, **options):
    settings = {"numcep": 19, "nfilt": 33, "nfft": 256, "appendEnergy": False} | options
    return psf.mfcc(samples.astype(float), rate, ceplifter=0, winfunc=np.hamming, **settings)


def assert_same(ours, theirs):
    assert ours.dtype == np.float32
    np.testing.assert_allclose(ours, theirs, atol=3e-4, rtol=1e-5)


@pytest.mark.parametrize(("rate", "size"), [(8000, 256), (11025, 512), (16000, 512), (44100, 2048)])
def test_full_band_at_any_rate(rate, size):
    assert_same(Mfcc()(sound(rate), rate).values, their_mfcc(sound(rate), rate, nfft=size)[:, 1:])


@pytest.mark.parametrize("length", [1, 199, 200, 201, 280, 281, 2040, 2041, 60_000])
def test_any_length(length):
    samples = sound(seconds=8)[-length:]
    assert_same(Mfcc(c0=True)(samples, 8000).values, their_mfcc(samples))


@pytest.mark.parametrize(("window", "step"), [(2, 1), (3, 2), (8, 20), (31, 7), (64, 64), (201, 80)])
def test_power_spectrum_of_any_window_and_step(window, step):
    framing, samples = Framing(window, step, preemphasis=0.5), sound()[-1000:]
    frames = psf.sigproc.framesig(psf.sigproc.preemphasis(samples, 0.5), window, step, np.hamming)
    theirs = psf.sigproc.powspec(frames, framing.fft_size(1000))
    np.testing.assert_allclose(framing.power(samples, 1000), theirs, atol=2e-6 * theirs.max())


def test_samples_may_be_strided_read_only_or_double():
    samples = sound()
    awkward = np.repeat(samples, 2).astype(float)[::2]
    awkward.flags.writeable = False
    assert_same(Mfcc()(awkward, 8000).values, Mfcc()(samples, 8000).values)


def test_the_39_dimensions_of_the_mce_paper():
    static = their_mfcc(sound(), numcep=13, nfilt=26, appendEnergy=True)
    deltas = psf.delta(static, 2)
    ours = Mfcc(filters=26, cepstra=12, energy=True, deltas=2)(sound(), 8000)
    assert_same(ours.values, np.hstack([static, deltas, psf.delta(deltas, 2)]))
    assert ours.bands.tolist() == [0] * 39


@pytest.mark.parametrize(("filters", "bands", "cepstra"), [(32, 2, 9), (33, 3, 6), (32, 4, 4)])
@pytest.mark.parametrize("c0", [False, True])
def test_each_band_has_its_own_dct(filters, bands, cepstra, c0):
    energies, _ = psf.fbank(sound().astype(float), 8000, nfilt=filters, nfft=256, winfunc=np.hamming)
    theirs = [dct(band, norm="ortho")[:, 1 - c0 : cepstra + 1] for band in np.hsplit(np.log(energies), bands)]
    ours = Mfcc(filters, bands, cepstra, c0)(sound(), 8000)
    for number, band in enumerate(theirs):
        assert_same(ours.values[:, ours.bands == number], band)
        alone = Mfcc(filters, bands, cepstra, c0, only_band=number + 1)(sound(), 8000)
        assert_same(alone.values, band)
        assert not alone.bands.any()


def test_a_long_window_is_not_truncated():
    ours = Mfcc(low_hz=200, high_hz=3400, framing=Framing(80, 15, 0.9))(sound(), 8000)
    theirs = their_mfcc(
        sound(), winlen=0.08, winstep=0.015, preemph=0.9, nfft=1024, lowfreq=200, highfreq=3400
    )
    assert_same(ours.values, theirs[:, 1:])


def test_normalisation():
    centred = their_mfcc(sound())[:, 1:] - their_mfcc(sound())[:, 1:].mean(axis=0)
    assert_same(Mfcc(normalise="mean")(sound(), 8000).values, centred)
    assert_same(Mfcc(normalise="mean_variance")(sound(), 8000).values, centred / centred.std(axis=0))


def test_silence_is_dropped_after_the_deltas_are_taken():
    energy = their_mfcc(sound(), appendEnergy=True)[:, 0] * 10 / np.log(10)
    loud = np.flatnonzero(energy >= energy.max() - 30)
    ours = Mfcc(deltas=1, drop_silence_db=30)(sound(), 8000)
    assert 0 < len(loud) < len(energy)
    np.testing.assert_array_equal(ours.frames, loud)
    np.testing.assert_array_equal(ours.values, Mfcc(deltas=1)(sound(), 8000).values[loud])


def test_the_bands_share_out_the_bins_in_order():
    bins = Mfcc(33, 3, 6).band_bins(8000)
    assert (bins.sum(axis=1)[2:120] >= 1).all()
    assert (bins.sum(axis=1) > 1).sum() <= 2  # a bin on a border can weigh exactly a half in both
    assert (np.diff(bins.argmax(axis=1)[2:120]) >= 0).all()


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"filters": 120}, "use fewer filters"),
        ({"high_hz": 5000}, "at most half"),
        ({"low_hz": 4000}, "keep low_hz below"),
        ({"bands": 2}, "do not split evenly"),
        ({"bands": 3}, "at most 10 cepstra"),
        ({"only_band": 2}, "only_band must be"),
    ],
)
def test_impossible_settings_are_refused(settings, remedy):
    with pytest.raises(SidlabError, match=remedy):
        Mfcc(**settings)(sound(), 8000)

import numpy as np
import pytest
import soundfile

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.errors import SidlabError

LOSSLESS = [
    *(("WAV", subtype) for subtype in ("PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE")),
    *((kind, "PCM_16") for kind in ("WAVEX", "FLAC", "NIST", "AIFF", "AU", "CAF", "W64", "RF64")),
    ("FLAC", "PCM_24"),
]
LOSSY = [
    *(("WAV", subtype) for subtype in ("PCM_U8", "ULAW", "ALAW")),
    ("NIST", "ULAW"),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
    ("MP3", "MPEG_LAYER_III"),
]


def snr_db(decoded, truth):
    return 10 * np.log10(np.sum(truth**2) / np.sum((decoded - truth) ** 2))


def sphere(data, count, *fields):
    """With a header as TIMIT's, which names no sample coding."""
    common = ["channel_count -i 1", f"sample_count -i {count}", "sample_rate -i 16000", "sample_n_bytes -i 2"]
    lines = ["NIST_1A", "   1024", "database_id -s5 TIMIT", *common, *fields, "end_head\n"]
    return "\n".join(lines).encode().ljust(1024) + data


@pytest.mark.parametrize(("kind", "subtype"), LOSSLESS)
def test_lossless_containers_give_the_same_samples(tmp_path, pcm, kind, subtype):
    soundfile.write(tmp_path / "plain.wav", pcm, 16000)
    samples = pcm / 2**15 if subtype in ("FLOAT", "DOUBLE") else pcm
    soundfile.write(tmp_path / "other", samples, 16000, subtype, format=kind)
    other = AudioFile(tmp_path / "other")
    assert np.array_equal(other.read(16000), pcm / 2**15)
    assert np.array_equal(other.read(8000), AudioFile(tmp_path / "plain.wav").read(8000))


@pytest.mark.parametrize(("kind", "subtype"), LOSSY)
def test_lossy_formats_give_nearly_the_sound_whole_and_in_part(tmp_path, chord, kind, subtype):
    soundfile.write(tmp_path / "sound", chord(16000, 2), 16000, subtype, format=kind)
    clip = AudioFile(tmp_path / "sound")
    assert snr_db(clip.read(8000), chord(8000, 2)) > 15
    assert snr_db(clip.segment(1.25, 1.75).read(8000), chord(8000, 2)[10000:14000]) > 15


@pytest.mark.parametrize("rate", [8000, 11025, 22050, 44100, 96000])
def test_any_rate_is_resampled_without_delay(tmp_path, chord, rate):
    soundfile.write(tmp_path / "a.wav", chord(rate), rate)
    decoded = AudioFile(tmp_path / "a.wav").read(8000)
    assert decoded.dtype == np.float32
    assert snr_db(decoded[:-100], chord(8000)[:-100]) > 60


def test_resampling_removes_what_would_alias(tmp_path):
    soundfile.write(tmp_path / "a.wav", 0.5 * np.sin(2 * np.pi * 5000 * np.arange(16000) / 16000), 16000)
    assert np.abs(AudioFile(tmp_path / "a.wav").read(8000)[200:-200]).max() < 1e-3


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3"])
def test_reading_in_blocks_leaves_no_seams(tmp_path, chord, monkeypatch, name):
    soundfile.write(tmp_path / name, chord(44100), 44100)
    at_once = AudioFile(tmp_path / name).read(8000)
    monkeypatch.setattr("sidlab.stages.audio.files.BLOCK_FRAMES", 3001)
    np.testing.assert_allclose(AudioFile(tmp_path / name).read(8000), at_once, atol=1e-6)


def test_channels_are_mixed_unless_one_is_chosen(tmp_path, pcm):
    soundfile.write(tmp_path / "a.wav", np.column_stack([pcm, 0 * pcm]), 16000)
    assert np.array_equal(AudioFile(tmp_path / "a.wav").read(16000), pcm / 2**16)
    assert np.array_equal(AudioFile(tmp_path / "a.wav", channel=0).read(16000), pcm / 2**15)
    assert not AudioFile(tmp_path / "a.wav", channel=1).read(16000).any()
    with pytest.raises(SidlabError, match=r"channel 3.*the file has 2"):
        AudioFile(tmp_path / "a.wav", channel=2).read(16000)


@pytest.mark.parametrize(("order", "code"), [("<i2", "01"), (">i2", "10")])
def test_sphere_named_wav(tmp_path, pcm, order, code):
    path = tmp_path / "SA1.WAV"
    path.write_bytes(sphere(pcm.astype(order).tobytes(), len(pcm), f"sample_byte_format -s2 {code}"))
    assert np.array_equal(AudioFile(path).read(16000), pcm / 2**15)


def test_shorten_is_refused_with_the_command_that_converts_it(tmp_path):
    path = tmp_path / "a b.sph"
    path.write_bytes(sphere(b"ajkg" * 99, 16000, "sample_coding -s26 pcm,embedded-shorten-v2.00"))
    with pytest.raises(SidlabError, match=r"sph2pipe -f wav -p '.*a b.sph' '.*a b.sph.wav'"):
        AudioFile(path).read(8000)


@pytest.mark.parametrize(("order", "wrong"), [("little", "big"), ("big", "little")])
def test_headerless_pcm_needs_its_rate_and_its_true_byte_order(tmp_path, pcm, order, wrong):
    path = tmp_path / "a.raw"
    pcm.astype(pcm.dtype.newbyteorder(order)).tofile(path)
    assert np.array_equal(AudioFile(path, raw=RawFormat(16000, order)).read(16000), pcm / 2**15)
    with pytest.raises(SidlabError, match=f"byte_order={order}"):
        AudioFile(path, raw=RawFormat(16000, wrong)).read(16000)
    for unstated in (None, RawFormat()):
        with pytest.raises(SidlabError, match=r"corpus\.raw\.rate"):
            AudioFile(path, raw=unstated).read(16000)


def test_loud_or_coarse_headerless_pcm_is_not_taken_for_swapped(tmp_path, pcm):
    static = np.random.default_rng(0).integers(-(2**15), 2**15, 16000)
    for samples in (np.clip(6 * pcm.astype(int), -(2**15), 2**15 - 1), pcm // 256 * 256, static):
        samples.astype("<i2").tofile(tmp_path / "a.raw")
        decoded = AudioFile(tmp_path / "a.raw", raw=RawFormat(16000)).read(16000)
        assert np.array_equal(decoded, samples / 2**15)


def test_headerless_stereo_mu_law(tmp_path, chord):
    soundfile.write(tmp_path / "a.raw", np.column_stack([chord(8000)] * 2), 8000, "ULAW")
    clip = AudioFile(tmp_path / "a.raw", raw=RawFormat(8000, encoding="ULAW", channels=2))
    assert snr_db(clip.read(8000), chord(8000)) > 30

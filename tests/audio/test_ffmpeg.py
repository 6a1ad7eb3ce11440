"""The formats that libsndfile cannot read rightly."""

import av
import numpy as np
import pytest
import soundfile

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.errors import SidlabError

FORMATS = {
    "m4a": ("ipod", "aac"),
    "mp4": ("mp4", "aac"),
    "mov": ("mov", "pcm_s16le"),
    "webm": ("webm", "libopus"),
    "wma": ("asf", "wmav2"),
    "aac": ("adts", "aac"),
    "ogg flac": ("ogg", "flac"),
    "mp3 in wav": ("wav", "libmp3lame"),
}


@pytest.fixture
def encode(tmp_path, chord):
    def write(kind, name="sound.wav", seconds=3):
        muxer, codec = FORMATS[kind]
        frame = av.AudioFrame.from_ndarray(chord(16000, seconds).astype(np.float32)[None], "flt", "mono")
        frame.sample_rate, frame.pts = 16000, 0
        options = {"movflags": "faststart"} if kind == "mp4" else {}
        with av.open(str(tmp_path / name), "w", muxer, options) as container:
            stream = container.add_stream(codec, 16000, {"b": "48000"}, layout="mono")
            container.mux([*stream.encode(frame), *stream.encode(None)])
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", ["sound.wav", "sound.mp3"])
@pytest.mark.parametrize("kind", FORMATS)
def test_the_content_decides_the_format_and_a_segment_is_a_slice(encode, chord, kind, name):
    clip = AudioFile(encode(kind, name))
    samples, truth = clip.read(16000), chord(16000, 3)
    assert len(samples) == pytest.approx(48000, abs=2500)
    assert clip.extent().seconds == pytest.approx(len(samples) / 16000, abs=1e-3)
    spectra = [np.abs(np.fft.rfft(each, 64000)) for each in (samples, truth)]  # encoders add a delay
    assert np.corrcoef(spectra)[0, 1] > 0.98
    rate = clip.extent().rate
    assert np.array_equal(clip.segment(1.25, 2).read(rate), clip.read(rate)[rate * 5 // 4 : rate * 2])


@pytest.mark.parametrize("kind", FORMATS)
def test_a_truncated_file_is_refused(encode, kind):
    path = encode(kind)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])
    with pytest.raises(SidlabError, match=r"sound.wav: .*damaged"):
        AudioFile(path).read(8000)


def test_a_file_that_was_replaced_is_decoded_again(encode):
    for seconds in (1, 2):
        assert AudioFile(encode("mov", seconds=seconds)).extent().seconds == seconds


def test_amr(tmp_path):
    frames = [b"\x3c" + np.random.default_rng(seed).bytes(31) for seed in range(100)]  # 12.2 kbit/s, 20 ms
    (tmp_path / "a.amr").write_bytes(b"#!AMR\n" + b"".join(frames))
    assert len(AudioFile(tmp_path / "a.amr").read(8000)) == 16000


@pytest.mark.parametrize("seconds", [36, 36.04], ids=["even", "padded"])
def test_a_gsm_wav_is_read_whole_and_in_part(tmp_path, chord, seconds):
    soundfile.write(tmp_path / "a.wav", chord(8000, seconds), 8000, "GSM610")
    clip, (decoded, _) = AudioFile(tmp_path / "a.wav"), soundfile.read(tmp_path / "a.wav", 288000)
    assert clip.extent().seconds == seconds
    assert np.array_equal(clip.segment(30, 34).read(8000), decoded[240000:272000])


@pytest.mark.parametrize("tag", [b"TAG" + bytes(125), b"ID3" + bytes(200_000)], ids=["short", "long"])
def test_a_tag_may_follow_an_ogg(tmp_path, pcm, tag):
    soundfile.write(path := tmp_path / "a.ogg", pcm, 16000)
    untagged = AudioFile(path).read(16000)
    path.write_bytes(path.read_bytes() + tag)
    np.testing.assert_allclose(AudioFile(path).read(16000), untagged, atol=1e-4)


@pytest.mark.parametrize(("suffix", "subtype"), [("ogg", "VORBIS"), ("ogg", "OPUS"), ("mp3", None)])
def test_files_joined_end_to_end_are_read_whole(tmp_path, chord, suffix, subtype):
    path, content = tmp_path / f"a.{suffix}", b""
    for seconds in (2, 4):
        soundfile.write(path, chord(16000, seconds), 16000, subtype)
        content += path.read_bytes()
    path.write_bytes(content)
    assert AudioFile(path).extent().seconds == pytest.approx(6, abs=0.2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.wav", "ffconcat version 1.0\nfile sound.aac\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nsound.aac\n#EXT-X-ENDLIST\n"),
    ],
)
def test_a_list_of_other_files_is_not_followed(encode, tmp_path, name, text):
    encode("aac", "sound.aac")
    (tmp_path / name).write_text(text)
    with pytest.raises(SidlabError, match="not in a format that can be read"):
        AudioFile(tmp_path / name).read(8000)

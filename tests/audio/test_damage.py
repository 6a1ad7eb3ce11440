import numpy as np
import pytest
import soundfile

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.errors import SidlabError


@pytest.mark.parametrize("kept", [0.6, 0.95])
@pytest.mark.parametrize("kind", ["WAV", "FLAC", "NIST", "AIFF", "AU", "CAF", "W64", "RF64", "OGG", "MP3"])
def test_a_truncated_file_is_refused(tmp_path, kind, kept):
    path = tmp_path / "cut"
    soundfile.write(path, np.random.default_rng(0).normal(0, 0.1, 64000), 16000, format=kind)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(SidlabError, match=r"cut: .*damaged"):
        AudioFile(path).read(8000)


@pytest.mark.parametrize(
    ("content", "fault"),
    [(None, "missing"), (b"", "empty"), (b"<html>Not found</html>", "damaged"), (b"RIFF\x24\0\0", "damaged")],
)
def test_what_is_not_audio_is_named(tmp_path, content, fault):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(SidlabError, match=f"a.wav: {fault}"):
        AudioFile(tmp_path / "a.wav").read(8000)


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(SidlabError, match="not a file"):
        AudioFile(tmp_path).read(8000)


@pytest.mark.parametrize("size", [0, 0x7FFF_F000, 0xFFFF_FFFF])
def test_a_wav_written_to_a_pipe_is_read_whole_and_left_unchanged(tmp_path, pcm, size):
    path = tmp_path / "a.wav"
    soundfile.write(path, pcm, 16000)
    content = bytearray(path.read_bytes())
    content[4:8] = content[40:44] = size.to_bytes(4, "little")
    path.write_bytes(content)
    assert np.array_equal(AudioFile(path).read(16000), pcm / 2**15)
    assert path.read_bytes() == content


def test_a_flac_written_to_a_pipe_is_read_whole(tmp_path, pcm):
    path = tmp_path / "a.flac"
    soundfile.write(path, pcm, 16000)
    content = bytearray(path.read_bytes())
    content[22:42] = bytes(20)  # STREAMINFO's sample count and checksum
    path.write_bytes(content)
    assert AudioFile(path).extent().seconds is None
    assert np.array_equal(AudioFile(path).read(16000), pcm / 2**15)


@pytest.mark.parametrize("tag", [b"", b"ID3\3\0\0\0\0\x40\0" + bytes(8192)], ids=["bare", "tagged"])
def test_an_mp3_that_does_not_state_its_length_is_read_whole(tmp_path, tag):
    def unindexed(mode, levels):
        path = tmp_path / "a.mp3"
        sound = np.random.default_rng(0).normal(0, 0.2, 96000) * np.repeat(levels, 96000 // len(levels))
        soundfile.write(path, sound, 16000, bitrate_mode=mode, compression_level=0.5)
        content = path.read_bytes()
        path.write_bytes(tag + content[content.index(content[:2], 40) :])
        return AudioFile(path)

    assert len(unindexed("CONSTANT", [1, 0, 1]).read(16000)) == pytest.approx(96000, abs=2500)
    assert len(unindexed("VARIABLE", [0, 1, 1]).read(16000)) == pytest.approx(96000, abs=2500)
    loud_start = unindexed("VARIABLE", [1, 0, 0, 0, 0, 1])  # which makes a guess from the bit rate too short
    assert len(loud_start.read(16000)) == pytest.approx(96000, abs=2500)

import hashlib
import shutil
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.audio.memory import Excerpt, Recording
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.errors import SidlabError


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture
def file(tmp_path, pcm):
    soundfile.write(tmp_path / "김 a=1,b.flac", pcm, 16000)
    return AudioFile(tmp_path / "김 a=1,b.flac")


def test_an_excerpt_of_a_file_or_an_array_is_that_slice(file, pcm):
    for whole in (file, Recording(pcm, 16000)):
        inner = Excerpt(Excerpt(whole, 0.25, 0.9), 0.25, 0.5)
        assert np.array_equal(inner.read(16000), pcm[8000:12000] / 2**15)


def test_an_excerpt_stops_where_its_clip_does(file, pcm):
    for whole in (file, file.segment(0, 1), Recording(pcm, 16000)):
        excerpt = Excerpt(whole, 0.25, 6)
        assert excerpt.extent().seconds == 0.75
        assert np.array_equal(excerpt.read(16000), pcm[4000:] / 2**15)


def test_a_segment_may_overshoot_the_file_only_slightly(file):
    assert len(file.segment(0.5, 1.3).read(16000)) == 8000
    for start, end in [(0.5, 1.6), (1.1, 1.2)]:
        with pytest.raises(SidlabError, match="outside the file, which lasts 1 s"):
            file.segment(start, end).read(16000)
    with pytest.raises(SidlabError, match="end after it starts"):
        Excerpt(file, 0.5, 0.5)


def test_identity_follows_the_sound_and_not_the_path(file, pcm, tmp_path):
    moved = AudioFile(shutil.copy(file.path, tmp_path / "moved.flac"))
    assert moved.identity(digest) == file.identity(digest)
    assert file.segment(0, 1).identity(digest) == file.segment(0.0, 1.0).identity(digest)
    soundfile.write(moved.path, -pcm, 16000)
    clips = [file, moved, file.segment(0, 0.5), replace(file, channel=0), Excerpt(file, 0.5, 1)]
    clips += [replace(file, raw=RawFormat(8000, order)) for order in ("big", "little")]
    clips += [Recording(pcm, 16000), Recording(pcm, 8000), Recording(-pcm, 8000)]
    assert len({repr(clip.identity(digest)) for clip in clips}) == len(clips)


def test_an_array_sounds_as_its_file_does(file, pcm):
    for samples in (pcm, pcm / 2**15, pcm.astype(np.int32) << 16, np.column_stack([pcm, pcm])):
        assert np.array_equal(Recording(samples, 16000).read(8000), file.read(8000))
    assert Recording(np.array([0, 128, 192], np.uint8), 8000).read(8000).tolist() == [-1, 0, 0.5]


def test_channels_may_come_first(pcm):
    for samples in (pcm[None], np.stack([pcm, pcm])):
        assert np.array_equal(Recording(samples, 16000).read(16000), pcm / 2**15)


def test_channels_of_opposite_polarity_do_not_cancel(pcm, tmp_path):
    soundfile.write(tmp_path / "a.wav", np.column_stack([pcm, -pcm]), 16000)
    for clip in (AudioFile(tmp_path / "a.wav"), Recording(np.column_stack([pcm, -pcm, -pcm, pcm]), 16000)):
        assert np.array_equal(clip.read(16000), pcm / 2**15)


def test_unrelated_channels_are_averaged_as_they_are():
    samples = np.random.default_rng(0).normal(0, 0.1, (8000, 8)).astype(np.float32)
    assert np.array_equal(Recording(samples, 8000).read(8000), samples.mean(axis=1))


def test_numbers_at_any_scale_come_to_an_ordinary_level(pcm, tmp_path):
    clips = [Recording(pcm.astype(kind), 16000) for kind in (np.int32, np.int64)]
    clips += [Recording(pcm * scale, 16000) for scale in (1e-60, 1e-10, 1.0, 2.0**16, 1e60)]
    for scale in (1e-10, 1.0, 2.0**16):
        soundfile.write(tmp_path / f"{scale}.wav", pcm * scale, 16000, "FLOAT")
        clips.append(AudioFile(tmp_path / f"{scale}.wav"))
    for clip in clips:
        samples = clip.read(16000)
        assert 0.5 <= np.abs(samples).max() < 1
        np.testing.assert_allclose(samples / samples.max(), pcm / pcm.max(), atol=1e-6)


@pytest.mark.parametrize(
    ("samples", "rate", "remedy"),
    [
        (np.zeros(9, complex), 8000, "Pass floats"),
        (np.zeros((100, 8000)), 8000, "at most 64 channels"),
        (np.zeros(9), 0, "whole number"),
        (np.zeros(9), 44.1, "whole number"),
    ],
)
def test_an_ambiguous_array_is_refused(samples, rate, remedy):
    with pytest.raises(SidlabError, match=remedy):
        Recording(samples, rate)


def test_finding_audio_skips_clutter_and_survives_a_loop_of_links(tmp_path):
    wanted = ["a/b/c/deep.WAV", "a/x.flac", "b/phone.m4a"]
    for name in [*wanted, "a/._x.flac", "a/.trash/y.wav", "__MACOSX/a/x.flac", "a/notes.txt"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/b/loop").symlink_to(tmp_path)
    (tmp_path / "0 alias").symlink_to(tmp_path / "b")
    assert find_audio(tmp_path) == [tmp_path / name for name in wanted]

from dataclasses import replace

import numpy as np
import pytest

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Excerpt, Recording
from sidlab.stages.corpora.checks import check
from sidlab.stages.errors import SidlabError


@pytest.mark.parametrize("role", ["background", "enroll", "refine", "validate"])
def test_the_same_audio_under_another_name_and_container(record, sound, split_of, role):
    samples = sound("twin", rate=16000)
    trained = AudioFile(record("first.wav", samples, 16000))
    tested = AudioFile(record("second.flac", np.column_stack([samples, samples]), 16000, subtype="PCM_24"))
    split = split_of(**{"enroll": [AudioFile(record("own.wav"))], role: [trained], "test": [tested]})
    with pytest.raises(
        SidlabError, match=rf"second.flac: is tested, .* same audio as .*first.wav \({role}\)"
    ):
        check(split, 8000, 4000)


@pytest.mark.parametrize("name", ["call.wav", "copy.flac"])
def test_overlapping_segments_of_a_recording_or_its_copy(record, sound, split_of, monkeypatch, name):
    monkeypatch.setattr("sidlab.stages.corpora.leaks._PIECE_SECONDS", 2)
    call, other = (AudioFile(record(file, sound("call", 5))) for file in ("call.wav", name))
    assert check(split_of(enroll=[call.segment(0, 2)], test=[other.segment(2, 4)]), 8000, 4000)["test0"] == 2
    for tested in (other.segment(1.5, 4), Excerpt(other, 0.5, 1), other):
        with pytest.raises(SidlabError, match=r"overlaps .*call.wav \(0-2 s\) \(enroll\)"):
            check(split_of(enroll=[call.segment(0, 2)], test=[tested]), 8000, 4000)


def test_overlapping_excerpts_of_an_array(sound, split_of):
    whole = Recording(sound("a", 3), 8000)
    with pytest.raises(SidlabError, match="overlaps"):
        check(split_of(enroll=[Excerpt(whole, 0, 2)], test=[Excerpt(whole, 1, 3)]), 8000, 4000)


def test_other_channels_and_other_recordings_of_one_length_are_no_leak(record, sound, split_of):
    call = AudioFile(record("call.wav", np.column_stack([sound("a", 3), sound("b", 3)]))).segment(0, 2)
    other = AudioFile(record("other.wav", sound("c", 3))).segment(0, 2)
    split = split_of(enroll=[replace(call, channel=0)], test=[replace(call, channel=1), other])
    assert check(split, 8000, 4000) == {"enroll0": 2, "test0": 2, "test1": 2}
    with pytest.raises(SidlabError, match="overlaps"):
        check(split_of(enroll=[replace(call, channel=0)], test=[call]), 8000, 4000)

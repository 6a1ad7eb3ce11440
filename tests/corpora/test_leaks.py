import io
from dataclasses import replace

import numpy as np
import pytest
import soundfile
import soxr
from scipy.signal import butter, lfilter

from sidlab.pipeline.steps.corpus import CheckedCorpus, split_without_leaks
from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.runner import Runner
from sidlab.pipeline.store.digests import Digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Excerpt, Recording
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.fingerprints import Index, fingerprint
from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers import voices
from sidlab.stages.corpora.segmentation import cut
from sidlab.stages.errors import SidlabError


def speech(speaker, *sentences):
    return np.concatenate([voices.Sentence(0, speaker, "m", index).read(8000) for index in sentences])


def as_mp3(samples):
    soundfile.write(file := io.BytesIO(), samples, 8000, format="MP3", compression_level=0.7)
    file.seek(0)
    return Recording(*soundfile.read(file))


def through_another_microphone(samples):
    filtered = np.append(np.zeros(137), lfilter(*butter(2, [200, 2500], "band", fs=8000), -samples))
    return Recording(filtered + np.random.default_rng(0).normal(0, 0.1 * filtered.std(), len(filtered)), 8000)


COPIES = {
    "mp3": as_mp3,
    "rescaled": lambda samples: Recording(samples * 0.37, 8000),
    "resampled": lambda samples: Recording(soxr.resample(samples, 8000, 44100), 44100),
    "trimmed": lambda samples: Recording(samples[3001:11001], 8000),
    "microphone": through_another_microphone,
}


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


@pytest.mark.parametrize(
    ("name", "relation"), [("call.wav", "overlaps"), ("copy.flac", "same recorded sound as")]
)
def test_overlapping_segments_of_a_recording_or_its_copy(record, sound, split_of, name, relation):
    call, other = (AudioFile(record(file, sound("call", 5))) for file in ("call.wav", name))
    assert check(split_of(enroll=[call.segment(0, 2)], test=[other.segment(2, 4)]), 8000, 4000)["test0"] == 2
    for tested in (other.segment(1, 4), Excerpt(other, 0.5, 1.5), other):
        with pytest.raises(SidlabError, match=rf"{relation} .*call.wav \(0-2 s\) \(enroll\)"):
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


@pytest.mark.parametrize("kind", COPIES)
def test_a_twin_is_refused_by_name(record, split_of, kind):
    trained = [AudioFile(record(f"{number}.wav", speech(1, number))) for number in range(4)]
    tested = [Recording(speech(1, 4), 8000), COPIES[kind](speech(1, 2))]
    with pytest.raises(SidlabError, match=r"1 problem:\n.* same recorded sound as .*2.wav \(enroll\)"):
        check(split_of(enroll=trained, test=tested), 8000, 4000)


def test_the_same_words_again_are_no_twin(split_of, monkeypatch):
    """Even with the very same timing and articulation, and a pitch that differs by 1%."""
    first, intonation = speech(1, 0), voices._intonation
    monkeypatch.setattr(voices, "_intonation", lambda *arguments: intonation(*arguments) * 1.01)
    monkeypatch.setattr(voices.Sentence, "read", voices.Sentence._synthesised.__wrapped__)
    again = speech(1, 0)
    assert Index([fingerprint(first, 8000)]).matches(fingerprint(again, 8000))
    check(split_of(enroll=[Recording(first, 8000)], test=[Recording(again, 8000)]), 8000, 4000)


@pytest.fixture
def corpus():
    """Each speaker's second utterance is the first through another microphone, and so on."""
    clips = {}
    for speaker in (1, 2):
        for number in range(4):
            clips[speaker, f"{number}a"] = Recording(speech(speaker, number), 8000)
            clips[speaker, f"{number}b"] = through_another_microphone(speech(speaker, number))
    clips[2, "2a"] = as_mp3(speech(1, 0))  # under the wrong speaker, and tested only once 1b has gone
    return Corpus(
        "twins", tuple(Utterance(f"{who}-{name}", str(who), clip) for (who, name), clip in clips.items())
    )


@pytest.fixture
def split_and_check(tmp_path):
    def run(corpus, protocol):
        digests = Digests(store := Store(tmp_path))
        load = Runner(store, digests.require_unchanged).load
        split = split_without_leaks(protocol, corpus, lambda split: Graph(split, 8000, digests).speech, load)
        load(CheckedCorpus(Graph(split, 8000, digests).speech, 8000, 4000, split))
        return split

    return run


def test_a_split_that_we_make_keeps_twins_on_one_side(corpus, split_and_check, monkeypatch):
    protocol = Protocol(enroll=3, test=1, test_seconds=1.5)
    split = split_and_check(corpus, protocol)
    assert [one.id for one in split.roles["test"]] == ["1-2a", "2-2b"]
    assert "twins of training speech: 3 utterances (1-1b, 2-1b, 2-2a)." in split.description
    monkeypatch.delattr(Recording, "read")
    assert split_and_check(corpus, protocol) == split


def test_a_split_without_twins_is_left_as_it_is(corpus, split_and_check):
    protocol = Protocol(enroll=2, test=2)
    assert split_and_check(corpus, protocol) == protocol(corpus)


def test_prescribed_roles_are_refused_and_not_mended(corpus, split_and_check):
    roles = ["enroll", "test", "test", "test"] * 4
    utterances = tuple(replace(one, role=role) for one, role in zip(corpus.utterances, roles, strict=True))
    with pytest.raises(SidlabError, match="is tested, but holds the same recorded sound"):
        split_and_check(replace(corpus, utterances=utterances), Protocol())


def test_a_bad_file_is_left_for_the_check(corpus, split_and_check, tmp_path):
    missing = Utterance("1-0", "1", AudioFile(tmp_path / "gone.wav"))
    with pytest.raises(SidlabError, match=r"1 problem:\n.*gone.wav: missing"):
        split_and_check(replace(corpus, utterances=(missing, *corpus.utterances)), Protocol(enroll=4, test=1))


def cuts_of(**clips):
    return cut(
        [Utterance(f"{who}{n}", who, clip) for who, own in clips.items() for n, clip in enumerate(own)], 8000
    )


@pytest.mark.parametrize("kind", COPIES)
def test_twins_among_training_recordings_count_once(kind):
    samples = speech(1, 0, 1, 2, 3)
    original, twin, other = cuts_of(
        ann=[Recording(samples, 8000), COPIES[kind](samples), Recording(speech(1, 4), 8000)]
    )
    assert original == twin != other
    assert len(original.pieces) == 2


def test_of_recordings_that_overlap_only_the_shared_pieces_go():
    longer, shorter = cuts_of(
        ann=[Recording(speech(1, *each), 8000) for each in (range(9), [7, 8, 9, 10, 11, 12])]
    )
    assert longer.pieces[-1].audio.end_seconds == longer.seconds
    assert shorter.pieces[0].audio.start_seconds == pytest.approx(len(speech(1, 7, 8)) / 8000, abs=0.3)
    assert shorter.pieces[-1].audio.end_seconds == shorter.seconds


def test_twins_under_two_names_are_refused():
    with pytest.raises(SidlabError, match="one recording of two speakers"):
        cuts_of(ann=[Recording(speech(1, 0), 8000)], bob=[as_mp3(speech(1, 0))])


def test_recordings_with_no_voice_stop_nothing(sound, split_of):
    voiceless = [
        Recording(each, 8000) for each in (sound("hiss"), np.zeros(8000), np.zeros(0), sound("click", 0.1))
    ]
    ann, bob = (Recording(speech(speaker, 0), 8000) for speaker in (1, 2))
    check(split_of(enroll=[ann, *voiceless]), 8000, 4000, allow_no_sound=True)
    cuts = cuts_of(ann=[ann, *voiceless], bob=[bob, *voiceless])
    assert [each.whole.audio for each in cuts if each.pieces] == [ann, bob]


def test_a_background_from_elsewhere_that_holds_a_test_is_refused(corpus, split_and_check, record, tmp_path):
    record("other/x/copy.wav", 0.5 * speech(1, 1))
    record("other/y/new.wav", speech(3, 0))
    with pytest.raises(
        SidlabError, match=r"protocol\.background has 2 problems:\n.*copy\.wav \(background\)"
    ):
        split_and_check(corpus, Protocol(enroll=2, test=2, background=str(tmp_path / "other")))

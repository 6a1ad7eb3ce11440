"""Sessions, durations, background speech, and what each key does to prescribed roles."""

import os
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from sidlab.stages.audio.memory import Recording
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.held_out import fifth, without


@pytest.fixture(scope="module")
def split(configured):
    return lambda corpus, name="multiband", **keys: configured(f"protocol/{name}", **keys)(corpus)


def numbers(split, role, speaker="0001"):
    return [int(one.id[-2:]) for one in split.roles[role] if one.speaker == speaker]


def ids(split):
    return {role: [one.id for one in own] for role, own in split.roles.items()}


@pytest.fixture(scope="module")
def chapters(listed):
    """Utterances 1-8, 9-16 and 17-24 are sessions 9, 10 and 11, but speaker 3 has only one."""
    return listed(3, 24, session=lambda speaker, n: "9" if speaker == 3 else str(9 + (n - 1) // 8))


@pytest.fixture(scope="module")
def prescribed(listed):
    return listed(6, 12, role=lambda _, number: "enroll" if number > 4 else "test")


def test_sessions_enrols_on_the_first_by_name_and_tests_on_every_other(split, chapters):
    made = split(chapters, "sessions")
    assert numbers(made, "enroll") == [9, 10, 11, 12, 13]
    assert numbers(made, "test") == [17, 18, 19, 20, 21, 1, 2, 3, 4, 5]
    assert (numbers(made, "enroll", "0003"), numbers(made, "test", "0003")) == ([1, 2, 3, 4, 5], [])
    assert made.roles["background"] == made.roles["enroll"]
    assert {one.audio.end_seconds for one in made.roles["enroll"]} == {6}
    assert {one.audio.end_seconds for one in made.roles["test"]} == {3}


def test_within_session_keeps_to_the_first(split, chapters):
    made = split(chapters, "within_session")
    assert (numbers(made, "enroll"), numbers(made, "test")) == ([9, 10, 11], [12, 13])


@pytest.mark.parametrize("name", ["sessions", "within_session"])
@pytest.mark.parametrize("keys", [{}, {"panel": 0.4, "smallest_panel": 1, "background_utterances": 5}])
def test_five_utterances_of_each_session_select_what_all_do(split, listed, name, keys):
    whole = listed(3, 24, session=lambda _, number: str((number - 1) // 8))
    copy = replace(whole, utterances=tuple(u for u in whole.utterances if (int(u.id[-2:]) - 1) % 8 < 5))
    assert ids(split(copy, name, **keys)) == ids(split(whole, name, **keys))


def test_sessions_on_real_librispeech(split, configured):
    folder = Path(os.environ.get("SIDLAB_DATA", "data"), "LibriSpeech/test-clean")
    if not folder.is_dir():
        pytest.skip("needs LibriSpeech/test-clean in SIDLAB_DATA")
    made = split(configured("corpus/librispeech", path=str(folder))(), "sessions")
    assert (len(made.speakers), len(made.roles["test"])) == (40, 232)


def test_sessions_on_the_demo_and_on_a_corpus_without_them(split, listed):
    made = split(Demo(4)(), "sessions")
    assert (len(made.roles["enroll"]), len(made.roles["test"])) == (20, 20)
    assert "cross-session" in made.description
    with pytest.raises(SidlabError, match="no speaker has two sessions"):
        split(listed(3, 10), "sessions")
    with pytest.raises(SidlabError, match="every session is one utterance"):
        split(Demo(4)(), "within_session")


@pytest.mark.parametrize("each", [4, 8, 10, 23])
@pytest.mark.parametrize(
    ("name", "length"),  # of a session
    [*product(["multiband", "mce"], [1, 3, 100]), ("sessions", 1), ("sessions", 3), ("within_session", 100)],
)
def test_no_amount_of_enrolment_moves_the_tests(configured, listed, name, each, length):
    corpus = listed(2, each, session=lambda _, number: f"{(number - 1) // length:02}")
    protocol = configured(f"protocol/{name}")
    usual = protocol(corpus)
    for enroll in 1, 3, 5, 10, 1_000_000:
        made = replace(protocol, enroll=enroll)(corpus)
        assert ids(made)["test"] == ids(usual)["test"]
        assert not set(ids(made)["test"]) & set(ids(made)["enroll"])
        assert ("cross-session" in made.description) == ("cross-session" in usual.description)


@pytest.mark.parametrize("session", [lambda *_: None, lambda _, number: f"{number:02}"])
def test_enrolment_grows_around_the_tests(split, listed, session):
    corpus = listed(2, 20, session=session)
    assert numbers(split(corpus, enroll=3), "enroll") == [1, 2, 3]
    assert numbers(split(corpus, enroll=7), "enroll") == [1, 2, 3, 4, 5, 11, 12]
    assert numbers(split(corpus, "final", enroll=1), "test") == [16, 17, 18, 19, 20]
    assert numbers(split(corpus, enroll=2, test=18), "test") == list(range(3, 21))
    assert "protocol.enroll=16 is not reached for 2 speakers" in split(corpus, enroll=16).description


def test_durations_cut_each_utterance_and_leave_a_shorter_one_whole(split, listed):
    corpus = listed(2, 10)
    samples = np.linspace(-1, 1, 16000, dtype=np.float32)
    corpus = replace(
        corpus, utterances=tuple(replace(u, audio=Recording(samples, 8000)) for u in corpus.utterances)
    )
    roles = split(corpus, enroll_seconds=0.5, test_seconds=3).roles
    assert np.array_equal(roles["enroll"][0].audio.read(8000), samples[:4000])
    assert np.array_equal(roles["test"][0].audio.read(8000), samples)


def test_cut_speech_that_is_held_out_leaves_a_prescribed_background(split, prescribed):
    twice = [
        replace(u, id=f"{u.id}b", role="background") for u in prescribed.utterances if u.role == "enroll"
    ]
    made = split(replace(prescribed, utterances=(*prescribed.utterances, *twice)), enroll_seconds=1)
    held = without(made, fifth(made)).roles
    assert {one.audio for one in held["background"]} == {one.audio for one in held["enroll"]}


def test_background_speakers_give_a_limited_share_of_each_session(split, listed):
    corpus = listed(50, 40, session=lambda _, number: str((number - 1) // 20))
    assert numbers(split(corpus), "background", "0005") == [*range(1, 11), *range(21, 31)]
    assert numbers(split(corpus, background_utterances=3), "background", "0005") == [1, 2, 21]


def test_another_corpus_gives_the_background_and_moves_no_trial(split, listed, write):
    corpus = listed(50, 10)
    table = write("a.csv", "path,speaker,role\n1.wav,0001,enroll\n2.wav,0001,test\n3.wav,0002,\n")
    usual, made = split(corpus), split(corpus, background=str(table))
    assert [(one.speaker, one.audio.path.name) for one in made.roles["background"]] == [
        ("background/0001", "1.wav"),
        ("background/0002", "3.wav"),
    ]
    assert (made.roles["enroll"], made.roles["test"]) == (usual.roles["enroll"], usual.roles["test"])
    assert ids(without(made, fifth(made)))["background"] == ids(made)["background"]


def test_the_corpus_under_test_is_no_background(split, configured, write):
    table = str(write("a.csv", "path,speaker\n1.wav,a\n2.wav,a\n3.wav,b\n"))
    with pytest.raises(SidlabError, match=r"protocol\.background holds .*1\.wav"):
        split(configured("corpus/csv", path=table)(), background=table)


def test_prescribed_roles_are_kept_whole_unless_a_key_limits_them(split, prescribed):
    for name in "multiband", "mce":
        assert numbers(split(prescribed, name), "enroll") == list(range(5, 13))
    made = split(prescribed, speakers=3, enroll=5, test=2, background_utterances=1)
    assert made.speakers == ("0002", "0004", "0006")
    assert (numbers(made, "enroll", "0002"), numbers(made, "test", "0002")) == ([5, 6, 7, 8, 9], [1, 2])
    assert Counter(one.speaker for one in made.roles["background"]) == dict.fromkeys(made.speakers, 1)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("block", 2),
        ("enroll", 9),
        ("validate", 1),
        ("panel", 0.5),
        ("smallest_panel", 2),
        ("sessions", "across"),
    ],
)
def test_a_key_that_prescribed_roles_rule_out_is_refused(split, prescribed, key, value):
    with pytest.raises(SidlabError, match=rf"prescribes roles.*protocol\.{key}"):
        split(prescribed, **{key: value})

import os
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.errors import SidlabError

PROTOCOLS = ["mce", "multiband", "development", "open_set"]


def ids(split):
    return {role: {one.id for one in assigned} for role, assigned in split.roles.items() if assigned}


def by_speaker(corpus):
    spoken = defaultdict(list)
    for one in sorted(corpus.utterances, key=lambda one: one.id):
        spoken[one.speaker].append(one)
    return spoken


def background_of(corpus):
    return {n for sex in "fm" for n in sorted({u.speaker for u in corpus.utterances if u.sex == sex})[4::5]}


def documented(corpus, protocol):
    """The table in docs/data.md, worked out without the rules."""
    spoken, background = by_speaker(corpus), background_of(corpus)
    others = sorted(spoken.keys() - background, key=lambda name: (spoken[name][0].sex, name))

    def pick(speakers, first, last):
        return {one.id for name in speakers for one in spoken[name][first - 1 : last]}

    if protocol == "mce":
        spans = {"enroll": (1, 2), "refine": (1, 4), "validate": (5, 10), "test": (11, 20)}
        return {role: pick(background, *span) for role, span in (spans | {"background": (1, 2)}).items()}
    enrolled, enroll, test = {
        "multiband": (others, (1, 5), (6, 10)),
        "development": (others, (1, 4), (5, 5)),
        "final": (others, (11, 15), (16, 20)),
        "open_set": (set(others) - set(others[3::4]), (1, 5), (6, 10)),
    }[protocol]
    return {
        "background": pick(background, 1, 20),
        "enroll": pick(enrolled, *enroll),
        "test": pick(others, *test),
    }


@pytest.fixture(scope="module")
def original(listed):
    """Shaped as speechocean762: 125 speakers of each sex, unevenly interleaved, with 20 utterances each."""
    return listed(250, 20, sex=lambda speaker, _: "fm"[speaker * 77 % 250 < 125])


@pytest.fixture(scope="module")
def real(configured):
    data = Path(os.environ.get("SIDLAB_DATA") or Path(__file__).parents[3] / "shared/data")
    if not (folder := data / "speechocean762").is_dir():
        pytest.skip("needs speechocean762 in SIDLAB_DATA")
    return configured("corpus/speechocean762", path=str(folder))()


@pytest.mark.parametrize("protocol", [*PROTOCOLS, "final"])
def test_protocols_select_what_is_documented_in_any_order(original, configured, protocol):
    assign = configured(f"protocol/{protocol}")
    assert ids(assign(original)) == documented(original, protocol)
    assert assign(replace(original, utterances=original.utterances[::-1])) == assign(original)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_protocols_on_real_speechocean762(real, configured, protocol):
    split = configured(f"protocol/{protocol}")(real)
    assert ids(split) == documented(real, protocol)
    assert len(split.roles["test"]) == {"mce": 500, "development": 200}.get(protocol, 1000)


def test_a_copy_without_the_final_test_serves_every_other_protocol(original, configured):
    background = background_of(original)
    kept = [
        one for name, own in by_speaker(original).items() for one in own[: 20 if name in background else 10]
    ]
    copy = replace(original, utterances=tuple(kept))
    for protocol in PROTOCOLS:
        assign = configured(f"protocol/{protocol}")
        assert assign(copy).roles == assign(original).roles
    with pytest.raises(SidlabError, match=r"utterances 11-20, but speaker \d+ has 10"):
        configured("protocol/final")(copy)


def test_the_folds_cover_the_enrolment_speech_and_touch_no_test(listed):
    corpus = listed(3, 10)
    whole = ids(Protocol()(corpus))
    folds = [ids(Protocol(fold=fold)(corpus)) for fold in range(1, 6)]
    assert sorted(one for fold in folds for one in fold["test"]) == sorted(whole["enroll"])
    assert all(fold["background"] == fold["enroll"] == whole["enroll"] - fold["test"] for fold in folds)
    with pytest.raises(SidlabError, match=r"protocol\.fold=6"):
        Protocol(fold=6)


def test_twelve_speakers_with_eight_files_get_a_stated_split(listed, configured):
    assert configured("protocol/multiband")(listed(12, 8)).description.startswith(
        "Enrolled: 12 speakers (sex not given). Enrolment: 48 utterances, 4 a speaker. "
        "Test: 48 utterances, 4 a speaker. Background: the enrolment speech. "
        "The corpus is too small for separate background speakers. Sessions are not labelled"
    )


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("sessions", [1, 2, 3])
def test_every_protocol_fits_a_small_corpus_and_trains_on_no_test(listed, configured, protocol, sessions):
    assign = configured(f"protocol/{protocol}")
    for each in range(4, 22):
        split = assign(listed(4, each, session=lambda _, number: str(number % sessions)))
        assigned = ids(split)
        assert not assigned.pop("test") & set().union(*assigned.values())
        assert len({one.speaker for one in split.roles["test"]}) == 4
        if sessions > 1 and protocol != "development":
            assert "cross-session" in split.description


def test_a_small_corpus_still_refines_and_validates(listed, configured):
    roles = configured("protocol/mce")(listed(12, 8)).roles
    each = {role: len(assigned) / 12 for role, assigned in roles.items()}
    assert each == {"background": 1, "enroll": 1, "refine": 2, "validate": 2, "test": 4}


def test_shares_of_speakers_are_not_rounded_down_by_accident(listed):
    assert len(Protocol(panel=0.29)(listed(100, 2)).speakers) == 71


def test_a_speaker_with_one_utterance_is_enrolled_and_named(listed):
    corpus = listed(3, 2)
    split = Protocol()(replace(corpus, utterances=corpus.utterances[1:]))
    assert Counter(one.speaker for one in split.roles["test"]) == {"0002": 1, "0003": 1}
    assert "no utterance to test: 0001" in split.description


@pytest.mark.parametrize(
    ("speakers", "each", "roles", "fault"),
    [
        (1, 10, {}, "at least 2 enrolled speakers"),
        (3, 1, {}, "no enrolled speaker has an utterance left to test"),
        (3, 2, {1: "enroll"}, "only some utterances of 0001, 0002, 0003 have a role"),
        (3, 2, {1: "refine", 2: "test"}, "Give the role enroll"),
    ],
)
def test_a_corpus_that_allows_no_trials(listed, speakers, each, roles, fault):
    with pytest.raises(SidlabError, match=fault):
        Protocol()(listed(speakers, each, role=lambda _, number: roles.get(number)))

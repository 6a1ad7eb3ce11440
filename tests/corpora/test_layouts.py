"""The readers that learn everything from the names of files and folders."""

import os
import sys
from collections import Counter
from itertools import product

import numpy as np
import pytest

from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.aurora2 import Aurora2
from sidlab.stages.corpora.readers.choice import corpus_kind
from sidlab.stages.corpora.readers.folder import Folder
from sidlab.stages.corpora.readers.librispeech import LibriSpeech
from sidlab.stages.corpora.readers.timit import Timit
from sidlab.stages.errors import SidlabError

SENTENCES = ["SA1", "SA2", "SI1027", "SI1657", "SI648", "SX127", "SX217", "SX307", "SX37", "SX397"]
SPEAKERS_TXT = """; Some pipe(|) separated metadata
;ID  |SEX| SUBSET           |MINUTES| NAME
19   | F | train-clean-100  | 25.19 | Zoë
60   | M | train-clean-100  | 20.18 | |CBW|Simon
"""


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_timit_in_either_case_with_converted_copies(tmp_path, record, write, sound, configured, case):
    for folder, sentence in product(["TRAIN/DR1/FCJF0", "TEST/DR2/MDAB0"], SENTENCES):
        name = case(f"TIMIT/{folder}/{sentence}.WAV")
        record(name, rate=16000, format="NIST")
        record(f"{name}.wav", sound(name, rate=16000), 16000)
        write(case(f"TIMIT/{folder}/{sentence}.PHN"))
    corpus = configured("corpus/timit", path=str(tmp_path))()
    assert Counter((one.speaker, one.sex) for one in corpus.utterances) == {
        ("FCJF0", "f"): 10,
        ("MDAB0", "m"): 10,
    }
    lengths = check(Protocol()(corpus), 8000, 4000)
    assert len(lengths) == 20
    assert lengths["FCJF0_SA1"] == 1.2


def test_timit_gives_the_papers_protocol_and_tests_no_shared_sentence(tmp_path, configured):
    names = ["".join(letters) for letters in product("ABCDEFGH", repeat=3)]
    for speaker in [f"F{name}0" for name in names[:192]] + [f"M{name}0" for name in names[:438]]:
        (folder := tmp_path / "TRAIN/DR1" / speaker).mkdir(parents=True)
        for sentence in SENTENCES:
            (folder / f"{sentence}.WAV").touch()
    corpus = Timit(str(tmp_path))()
    roles = configured("protocol/multiband")(corpus).roles
    for role, speakers, each in [("enroll", 100, 5), ("test", 100, 5), ("background", 50, 10)]:
        counts = Counter((one.sex, one.speaker) for one in roles[role])
        assert Counter(sex for sex, _ in counts) == {"f": speakers, "m": speakers}
        assert set(counts.values()) == {each}
    assert not {one.speaker for one in roles["enroll"]} & {one.speaker for one in roles["background"]}
    for protocol in ("multiband", "mce", "open_set", "development"):
        assert not [
            one for one in configured(f"protocol/{protocol}")(corpus).roles["test"] if "_SA" in one.id
        ]


@pytest.mark.parametrize("part", ["", "train-clean-100"])
def test_librispeech_tests_on_another_chapter_where_there_is_one(tmp_path, record, write, configured, part):
    write("SPEAKERS.TXT", SPEAKERS_TXT)
    for reader, chapter, count in [(19, 198, 7), (19, 227, 6), (60, 121082, 10)]:
        write(f"train-clean-100/{reader}/{chapter}/{reader}-{chapter}.trans.txt")
        for number in range(count):
            record(f"train-clean-100/{reader}/{chapter}/{reader}-{chapter}-{number:04}.flac")
    split = Protocol()(configured("corpus/librispeech", path=str(tmp_path / part))())
    assigned = {
        role: Counter((u.speaker, u.sex, u.session) for u in split.roles[role]) for role in split.roles
    }
    assert assigned["enroll"] == {("19", "f", "198"): 5, ("60", "m", "121082"): 5}
    assert assigned["test"] == {("19", "f", "227"): 5, ("60", "m", "121082"): 5}
    assert "same-session, or may be, in 5 of 10 trials" in split.description
    assert len(check(split, 8000, 4000)) == 20


def test_librispeech_without_its_table_has_no_sexes(tmp_path, write):
    write("copy/19/198/19-198-0000.flac")
    assert [one.sex for one in LibriSpeech(str(tmp_path / "copy"))().utterances] == [None]


def test_aurora_takes_each_clean_utterance_once(tmp_path, write, sound, configured):
    clean = ["train/clean/FAC_1A.08", "train/clean/MAE_Z2B.08", "testa/clean2/FAK_3Z82A.08"]
    repeats = ["train/multi/clean1/FAC_1A.08", "testa/N1_SNR5/FAK_3Z82A.08", "testc/clean2/FAK_3Z82A.08"]
    for name in clean + repeats:
        sound(name).astype(">i2").tofile(write(f"speechdata/{name}"))
    utterances = configured("corpus/aurora2", path=str(tmp_path))().utterances
    speakers = [(one.speaker, one.sex) for one in utterances]
    assert speakers == [("test-FAK", "f"), ("train-FAC", "f"), ("train-MAE", "m")]
    assert np.array_equal(utterances[0].audio.read(8000), sound(clean[2]) / 2**15)
    assert Aurora2(str(tmp_path))().utterances[0].audio.raw.byte_order == "big"


def test_a_folder_for_each_speaker(tmp_path, record, write, configured):
    record("김 민수/day=1,a/mic/deep/1.WAV", rate=44100, subtype="PCM_24")
    record("김 민수/day 2/1.mp3", rate=16000)
    record("=1+1/1.flac")
    record("=1+1/2.ogg", rate=22050)
    for clutter in ["README.txt", ".DS_Store", "=1+1/._1.flac", "=1+1/1.txt", ".git/x/a.wav"]:
        write(clutter, "not audio")
    corpus = configured("corpus/folder", path=str(tmp_path))()
    assert [(one.id, one.speaker, one.session) for one in corpus.utterances] == [
        ("=1+1/1.flac", "=1+1", None),
        ("=1+1/2.ogg", "=1+1", None),
        ("김 민수/day 2/1.mp3", "김 민수", "day 2"),
        ("김 민수/day=1,a/mic/deep/1.WAV", "김 민수", "day=1,a"),
    ]
    assert list(check(Protocol()(corpus), 8000, 4000).values()) == pytest.approx([1.2] * 4)
    assert {one.session for one in Folder(str(tmp_path), sessions=False)().utterances} == {None}


def test_a_folder_of_headerless_files(tmp_path, write, sound):
    sound("a").astype(">i2").tofile(write("ann/1.ad"))
    (one,) = Folder(str(tmp_path), raw=RawFormat(8000, "big", suffixes=(".AD",)))().utterances
    assert np.array_equal(one.audio.read(8000), sound("a") / 2**15)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf_8_becomes_plain_text(tmp_path, record):
    record("x/1.wav").parent.rename(tmp_path / os.fsdecode("김".encode("cp949")))
    (one,) = Folder(str(tmp_path))().utterances
    assert one.speaker == r"\xb1\xe8"
    assert len(one.audio.read(8000)) == 9600


def test_audio_outside_the_speakers_folders_is_not_dropped(tmp_path, write):
    write("ann/1.wav")
    write("stray.wav")
    with pytest.raises(SidlabError, match=r"outside any speaker's folder: stray\.wav"):
        Folder(str(tmp_path))()


@pytest.mark.parametrize("name", ["timit", "librispeech", "aurora2", "folder", "kaldi", "csv"])
@pytest.mark.parametrize("place", [None, "absent", "."])
def test_a_wrong_path_names_the_key(tmp_path, monkeypatch, configured, name, place):
    monkeypatch.setenv("SIDLAB_DATA", str(tmp_path))
    with pytest.raises(SidlabError, match=r"corpus\.path"):
        configured(f"corpus/{name}", path=place and str(tmp_path / place))()


def test_nltks_sample_of_timit(tmp_path, write):
    for name in "dr1-fvmh0/sa2.sph", "dr1-fvmh0/sa2.phn", "dr2-marc0/sx108.wav":
        write(name)
    found = [(one.id, one.sex) for one in Timit(str(tmp_path))().utterances]
    assert found == [("FVMH0_SA2", "f"), ("MARC0_SX108", "m")]


@pytest.mark.parametrize(
    ("file", "path", "kind"),
    [
        ("a/1.wav", "", "folder"),
        ("list.tsv", "list.tsv", "csv"),
        ("wav.scp", "", "kaldi"),
        ("wav.scp", "wav.scp", "kaldi"),
        ("dev-clean/84/12/84-12-0000.flac", "", "librispeech"),
    ],
)
def test_a_path_chooses_its_reader(tmp_path, write, file, path, kind):
    write(file)
    write("SPEAKERS.TXT")
    assert corpus_kind(tmp_path / path) == kind

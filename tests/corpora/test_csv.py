import unicodedata

import pytest

from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.table import Csv
from sidlab.stages.errors import SidlabError

PLAIN = "path,speaker,sex\na/1 x.wav,007,f\na/2.wav,7,m\n김/3.wav,NA,\n"
SAVED = {
    "plain": PLAIN,
    "Excel": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaces": PLAIN.replace(",", " , ").replace("\n", " \n "),
    "quotes": PLAIN.replace("007", ' "007" ').replace("path", '"path"'),
    "empty rows": PLAIN.replace("\n", "\n\n,,\n"),
    "title": "Speakers, spring; path to follow\n\n" + PLAIN,
    "backslashes": PLAIN.replace("/", "\\"),
    "no last newline": PLAIN.rstrip(),
    "repeated header": PLAIN.replace("a/2", "path,speaker,sex\na/2"),
    "words": 'GENDER,Notes,Speaker,PATH\nFemale,"a,\nb",007,a/1 x.wav\nM,,7,a/2.wav\nn/a,,NA,김/3.wav\n',
}


@pytest.mark.parametrize("style", SAVED)
def test_a_list_as_people_save_it(write, tmp_path, configured, style):
    corpus = configured("corpus/csv", path=str(write("lists/a.csv", SAVED[style])))()
    assert [(one.audio.path, one.speaker, one.sex) for one in corpus.utterances] == [
        (tmp_path / "lists/a/1 x.wav", "007", "f"),
        (tmp_path / "lists/a/2.wav", "7", "m"),
        (tmp_path / "lists/김/3.wav", "NA", None),
    ]


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_another_encoding_must_be_stated(tmp_path, encoding):
    (table := tmp_path / "a.csv").write_text(PLAIN, encoding)
    with pytest.raises(SidlabError, match=r"set corpus\.encoding"):
        Csv(str(table))()
    assert Csv(str(table), encoding)().utterances[2].id == "김/3.wav"


def test_one_speaker_keeps_one_name_and_one_sex(write):
    table = write("a.csv", f"path,speaker,sex\n1.wav,김,\n2.wav,{unicodedata.normalize('NFD', '김')},f\n")
    assert [(one.speaker, one.sex) for one in Csv(str(table))().utterances] == [("김", "f")] * 2


def test_sessions_part_enrolment_from_the_test(write):
    rows = [f"{name}{n}.wav,{name},{'ab'[n % 2]}" for name in ("x", "y") for n in range(8)]
    split = Protocol()(Csv(str(write("a.csv", "\n".join(["path,speaker,session", *rows]))))())
    assert [one.session for one in split.roles["enroll"]] == ["a"] * 8
    assert [one.session for one in split.roles["test"]] == ["b"] * 8
    assert "sex not given" in split.description
    assert "cross-session" in split.description


def test_roles_are_obeyed_and_a_file_may_train_twice(write, record):
    roles = [("1", "Enrol"), ("1", "background"), ("2", "refine"), ("3", "validate"), ("4", "TEST")]
    rows = [f"{record(f'{name}{n}.wav').name},{name},{role}" for name in "xy" for n, role in roles]
    split = Protocol()(Csv(str(write("a.csv", "\n".join(["path,speaker,role", *rows]))))())
    stems = {
        role: " ".join(one.audio.path.stem for one in assigned) for role, assigned in split.roles.items()
    }
    assert stems == {
        "background": "x1 y1",
        "enroll": "x1 y1",
        "refine": "x1 x2 y1 y2",
        "validate": "x3 y3",
        "test": "x4 y4",
    }
    assert len(check(split, 8000, 4000)) == 10


def test_every_bad_row_is_named_in_one_message(write):
    rows = [
        "1.wav,a,f",
        ",a",
        "2.wav",
        "3.wav,a,2",
        "4.wav,a,m",
        "5.wav,a,,train",
        "1.wav,b",
        "6,7.wav,a,f,test",
    ]
    with pytest.raises(SidlabError) as refusal:
        Csv(str(write("a.csv", "\n".join(["path,speaker,sex,role", *rows]))))()
    faults = ["path is blank", "speaker is blank", "sex is '2'", "other sex", "role is 'train'", "on line 2"]
    lines = str(refusal.value).splitlines()[1:]
    for number, (line, fault) in enumerate(zip(lines, [*faults, "more cells"], strict=True), 3):
        assert f"line {number}:" in line
        assert fault in line


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no header"),
        ("1.wav,ann\n", "no header"),
        ("path,speaker\n", "no recordings"),
        ("path,speaker,sex,gender\n", "two columns give the sex"),
        ('path,speaker,notes\n1.wav,ann,"quiet\n2.wav,bob,\n', "line 2: a quote is never closed"),
        ('path,speaker\n1.wav,"ann\n2.wav,bob"\n', "line 2: a cell runs over several lines"),
    ],
)
def test_a_list_that_cannot_be_trusted(write, text, fault):
    with pytest.raises(SidlabError, match=fault):
        Csv(str(write("a.csv", text)))()


def test_common_voice(write, tmp_path):
    write("clips/1.mp3")
    rows = [
        "client_id\tpath\tsentence\tup_votes\tgender",
        'a1\t1.mp3\t"Go, he said\t2\tfemale_feminine',
        "b2\t2.mp3\tPlain.\t2\tmale",
        'c3\t3.mp3\t"No" was all\t2\tdo_not_wish_to_say',
        "d4\t4.mp3\tOne.\t2\tmale_masculine",
        "d4\t5.mp3\tTwo.\t2\tfemale",
    ]
    utterances = Csv(str(write("validated.tsv", "\n".join(rows))))().utterances
    assert [one.audio.path for one in utterances] == [tmp_path / f"clips/{n}.mp3" for n in range(1, 6)]
    assert [one.speaker for one in utterances] == ["a1", "b2", "c3", "d4", "d4"]
    assert [one.sex for one in utterances] == ["f", "m", None, None, None]

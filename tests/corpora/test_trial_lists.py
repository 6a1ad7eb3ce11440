import pytest

from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.trials import TrialList
from sidlab.stages.errors import SidlabError

CORPUS = Corpus("c", tuple(Utterance(f"{s}/v/{n}.wav", s, (s, n)) for s in "abz" for n in "01"))
PLAIN = "1 a/v/0.wav a/v/1.wav\n0 a/v/0.wav b/v/1.wav\n"


@pytest.fixture
def split(tmp_path):
    def of(text):
        (tmp_path / "list").write_bytes(text.encode())
        return TrialList(str(tmp_path / "list"))(CORPUS)

    return of


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff# a comment\r\n\r\n" + PLAIN.replace("\n", " \r\n").replace("/", "\\"),
        PLAIN.replace(" ", ",").replace("\n", ",\n") + ",,\n",
        PLAIN.replace(" ", "\t./").replace(".wav", ".m4a"),
        "a-v-0 a-v-1 target\na-v-0  b-v-1 Nontarget",
    ],
)
def test_lists_as_people_save_them(split, text):
    found = split(text)
    ids = {role: [one.id for one in own] for role, own in found.roles.items() if own}
    assert ids == {
        "background": ["z/v/0.wav", "z/v/1.wav"],
        "enroll": ["a/v/0.wav"],
        "test": ["a/v/1.wav", "b/v/1.wav"],
    }
    assert found.pairs.tolist() == found.spoken_by.tolist() == [[0, 0], [0, 1]]
    assert [trial.target for trial in found.trials] == [True, False]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLAIN + "1 x.wav y.wav\n0 x.wav w.wav", r"(?s)tests y.wav, w.wav\..*models x.wav\."),
        (PLAIN + "a/v/0.wav b/v/0.wav\n2 a b", "line 3, 4"),
        (PLAIN + "0 a/v/0.wav a/v/1.wav", "both target and nontarget: a/v/0.wav a/v/1.wav"),
        ("1 a/v/0.wav a/v/1.wav", "needs both"),
    ],
)
def test_faults_are_named(split, text, words):
    with pytest.raises(SidlabError, match=words):
        split(text)

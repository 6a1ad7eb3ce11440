import pytest

from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.folder import Folder
from sidlab.stages.errors import SidlabError


@pytest.mark.parametrize("layout", ["{role}/{speaker}/{number}.wav", "{speaker}/{role}/{number}.wav"])
def test_folders_named_for_roles_give_them(tmp_path, layout):
    for speaker in "ab":
        for role, number in ("Train", 0), ("Train", 1), ("test", 2):
            path = tmp_path / layout.format(role=role, speaker=speaker, number=number)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    roles = Protocol()(Folder(str(tmp_path))()).roles
    assert [one.speaker + one.audio.path.stem for one in roles["enroll"]] == ["a0", "a1", "b0", "b1"]
    assert [one.speaker + one.audio.path.stem for one in roles["test"]] == ["a2", "b2"]


@pytest.fixture
def tree(tmp_path, write):
    def read(paths, **settings):
        for path in paths.split():
            write(path)
        return Folder(str(tmp_path), **settings)()

    return read


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("dev/a/1.wav train/a/s/2.wav", [("a", None, "validate"), ("a", "s", "enroll")]),
        ("train/a/1.wav train/b/1.wav", [("a", None, None), ("b", None, None)]),
        ("Dev/s/1.wav Val/s/1.wav", [("Dev", "s", None), ("Val", "s", None)]),
        ("a/car/1.wav a/train/1.wav", [("a", "car", None), ("a", "train", None)]),
        ("id00001/v/1.wav id00002/w/1.wav", [("id00001", "v", None), ("id00002", "w", None)]),
        (
            "dev/aac/id00001/v/1.m4a test/aac/id00002/w/1.m4a vox1_dev_wav/id10001/x/1.wav",
            [("id00001", "v", None), ("id00002", "w", None), ("id10001", "x", None)],
        ),
        (
            "wav/test/id10001/v/1.wav wav/train/id10001/w/1.wav",
            [("id10001", "v", "test"), ("id10001", "w", "enroll")],
        ),
    ],
)
def test_speakers_sessions_and_roles_of_a_tree(tree, paths, expected):
    assert [(one.speaker, one.session, one.role) for one in tree(paths).utterances] == expected


@pytest.mark.parametrize(
    ("paths", "named"),
    [
        ("a/train/1.wav a/test/2.wav a/stray.wav", "a/stray.wav"),
        ("a/1.wav a/test/2.wav", "a/1.wav"),
        ("train/a/1.wav test/a/2.wav test/stray.wav", "test/stray.wav"),
        ("train/a/1.wav train/b/1.wav noise/hum.wav", "noise, train for speakers"),
        ("train/1.wav test/2.wav", "test, train would be taken for speakers"),
        ("dev-clean/84/12/1.flac test-other/19/13/1.flac", "dev-clean, test-other would be taken"),
        ("wav/id10001/v/1.wav musan/hum.wav", "musan/hum.wav"),
    ],
)
def test_a_doubtful_tree_is_refused_unless_its_top_folders_are_called_speakers(tree, paths, named):
    with pytest.raises(SidlabError, match=rf"{named}.*corpus\.roles=false"):
        tree(paths)
    speakers = {one.speaker for one in tree(paths, roles=False).utterances}
    assert speakers == {path.split("/")[0] for path in paths.split()}


@pytest.mark.parametrize("top", ["", "train/"])
def test_a_speakers_folder_without_audio_is_named(tree, capsys, top):
    corpus = tree(" ".join(top + path for path in ["a/1.wav", "a/2.wav", "b/1.wav", "c/1.xyz", ".git/x"]))
    note = f"no audio was found in them: the folders {top}c."
    assert note in capsys.readouterr().err
    assert note in Protocol()(corpus).description


def test_a_deep_tree_says_who_its_speakers_are(tree):
    assert "taken for speakers: north, south." in tree("north/a/s/1.wav south/b/s/1.wav").notes[0]


def test_train_beside_dev_says_why_nothing_is_tested(tree):
    with pytest.raises(SidlabError, match="dev or validate is never tested"):
        Protocol()(tree("train/a/1.wav train/b/1.wav dev/a/2.wav dev/b/2.wav"))

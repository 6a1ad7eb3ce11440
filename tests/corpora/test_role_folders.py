import pytest

from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.folder import Folder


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

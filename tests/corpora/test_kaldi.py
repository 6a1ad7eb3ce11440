import numpy as np
import pytest

from sidlab.stages.corpora.readers.kaldi import Kaldi
from sidlab.stages.errors import SidlabError


@pytest.fixture
def read(write, configured):
    def read(wav_scp, utt2spk="u ann\n", root=None, **tables):
        for name, text in {"utt2spk": utt2spk, **tables}.items():
            write(f"recipe/data/train/{name}", text)
        folder = write("recipe/data/train/wav.scp", wav_scp).parent
        return configured("corpus/kaldi", path=str(folder), root=root)().utterances

    return read


def test_a_data_folder_saved_on_windows(read, record, tmp_path):
    near, far = record("recipe/audio/a b.wav"), record("elsewhere/김.wav")
    wav_scp = f"\ufeffu1\taudio/a b.wav \r\n\r\nu2  {far}\r\n"
    utterances = read(wav_scp, "u1 007\r\nu2 7", spk2gender="007 F\r\n")
    found = [(one.id, one.speaker, one.sex, one.audio.path) for one in utterances]
    assert found == [("u1", "007", "f", near), ("u2", "7", None, far)]
    assert Kaldi(str(tmp_path / "recipe/data/train/wav.scp"))().utterances == utterances


def test_root_says_where_relative_paths_start(read, record, tmp_path):
    record("recipe/a.wav")
    assert read("u a.wav", root=str(tmp_path / "other"))[0].audio.path == tmp_path / "other/a.wav"


def test_segments(read, record, sound):
    left, right = sound("left", 3), sound("right", 3)
    record("recipe/call.wav", np.column_stack([left, right]))
    first, second = read("r call.wav", "a ann\nb bob", segments="a r 0.5 1.25 0\nb r 2 -1 1")
    assert np.array_equal(first.audio.read(8000), left[4000:10000] / 2**15)
    assert np.array_equal(second.audio.read(8000), right[16000:] / 2**15)


@pytest.mark.parametrize(
    ("command", "weights"),
    [
        ("sph2pipe -f wav -p -c 1 'a b.sph' |", [1, 0]),
        ("/opt/kaldi/tools/sph2pipe_v2.5/sph2pipe -c 2 -f rif 'a b.sph'|", [0, 1]),
        ("sph2pipe -f wav 'a b.sph' |", [0.5, 0.5]),
        ("flac -c -d -s a.flac |", [0.5, 0.5]),
        ("flac -cds a.flac |", [0.5, 0.5]),
        ("flac --decode --stdout --silent a.flac |", [0.5, 0.5]),
    ],
)
def test_plain_decoders_are_read_directly(read, record, sound, command, weights):
    stereo = np.column_stack([sound("left"), sound("right")])
    record("recipe/a b.sph", stereo, format="NIST")
    record("recipe/a.flac", stereo)
    assert np.array_equal(read(f"u {command}")[0].audio.read(8000), stereo @ weights / 2**15)


@pytest.mark.parametrize(
    "command",
    [
        "touch ran |",
        "sox a.wav -t wav - speed 0.9 |",
        "flac -cds a.flac | sox - -t wav - |",
        "flac -cds a.flac;touch${IFS}ran |",
        "flac -cds --skip=800 a.flac |",
        "sph2pipe -f wav -t 1:2 a.sph |",
        "sph2pipe -c 3 a.sph |",
        "sph2pipe 'a.sph |",
        "|",
    ],
)
def test_other_commands_are_refused_by_name_and_never_run(read, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SidlabError) as refusal:
        read(f"u {command}")
    assert f"u: the command `{command}` is not run" in str(refusal.value)
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ({"wav_scp": "u a.wav\nu b.wav"}, "line 2: u is listed twice"),
        ({"wav_scp": "u"}, "line 1: u has no value"),
        ({"wav_scp": "u a.wav\nv b.wav"}, "only one has v"),
        ({"utt2spk": "u ann\nw ann"}, "only one has w"),
        ({"spk2gender": "ann 1"}, "speaker ann: the sex is '1'"),
        ({"segments": "u other 0 1"}, "other is not in wav.scp"),
        ({"segments": "u u 0,5 1,5"}, "cannot read"),
        ({"segments": "u u 2 1"}, "runs from 2 to 1"),
        ({"segments": "u u 0 nan"}, "runs from 0 to nan"),
    ],
)
def test_tables_that_disagree_or_do_not_parse(read, tables, fault):
    with pytest.raises(SidlabError, match=fault):
        read(**{"wav_scp": "u a.wav"} | tables)

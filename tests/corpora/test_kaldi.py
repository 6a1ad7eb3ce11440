import numpy as np
import pytest

from sidlab.stages.corpora.checks import read_checked
from sidlab.stages.corpora.readers.kaldi import Kaldi
from sidlab.stages.errors import SidlabError


@pytest.fixture
def read(write, configured):
    def read(wav_scp, utt2spk="u ann\n", root=None, **tables):
        for name, text in {"utt2spk": utt2spk, **tables}.items():
            write(f"egs/data/train/{name}", text)
        folder = write("egs/data/train/wav.scp", wav_scp).parent
        return configured("corpus/kaldi", path=str(folder), root=root)().utterances

    return read


def test_a_data_folder_saved_on_windows(read, record, tmp_path):
    near, far = record("egs/audio/a b.wav"), record("elsewhere/김.wav")
    wav_scp = f"\ufeffu1\taudio/a b.wav \r\n\r\nu2  {far}\r\n"
    utterances = read(wav_scp, "u1 007\r\nu2 7", spk2gender="007 F\r\n")
    found = [(one.id, one.speaker, one.sex, one.audio.path) for one in utterances]
    assert found == [("u1", "007", "f", near), ("u2", "7", None, far)]
    assert Kaldi(str(tmp_path / "egs/data/train/wav.scp"))().utterances == utterances


def test_root_says_where_relative_paths_start(read, record, tmp_path):
    record("egs/a.wav")
    assert read("u a.wav", root=str(tmp_path / "other"))[0].audio.path == tmp_path / "other/a.wav"


def test_segments(read, record, sound):
    left, right = sound("left", 3), sound("right", 3)
    record("egs/call.wav", np.column_stack([left, right]))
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
        ("cat a.flac |", [0.5, 0.5]),
        ("sox a.flac -t wav - |", [0.5, 0.5]),
        ("sox -t flac a.flac -t wav -r 16k -b 16 -e signed -c 1 - |", [0.5, 0.5]),
        ("/usr/bin/sox 'a b.sph' -t wav - remix 2 rate 8000 |", [0, 1]),
        ("ffmpeg -v 8 -i a.flac -f wav -acodec pcm_s16le -|", [0.5, 0.5]),
        ("ffmpeg -i a.flac -f wav -ar 16000 -ab 16 -ac 1 pipe:1 2>/dev/null |", [0.5, 0.5]),
        ("flac --decode --stdout --silent a.flac |", [0.5, 0.5]),
    ],
)
def test_plain_decoders_are_read_directly(read, record, sound, command, weights):
    stereo = np.column_stack([sound("left"), sound("right")])
    record("egs/a b.sph", stereo, format="NIST")
    record("egs/a.flac", stereo)
    assert np.array_equal(read(f"u {command}")[0].audio.read(8000), stereo @ weights / 2**15)


@pytest.mark.parametrize(
    "command",
    [
        "touch ran |",
        "sox a.wav -t wav - speed 0.9 |",
        "sox a.wav b.wav -t wav - |",
        "sox -r 9000 a.wav -t wav - |",
        "sox -v 0.5 a.wav -t wav - |",
        "sox a.wav -t wav -e u-law - |",
        "sox a.wav -t wav - trim 1 2 |",
        "sox a.wav -t wav ran |",
        "ffmpeg -ss 3 -i a.wav -f wav - |",
        "ffmpeg -i a.wav -af atempo=2 -f wav - |",
        "ffmpeg -i a.wav -i b.wav -f wav - |",
        "cat a.wav b.wav |",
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
        ({"utt2session": "v monday"}, "no session for u"),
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


def test_a_command_that_lowers_the_rate_does_not_feed_a_wider_front_end(read, record):
    record("egs/a.wav", rate=16000)
    (one,) = read("u sox a.wav -t wav -r 8k - |")
    assert len(read_checked(one.audio, 8000, 4000)) == 9600
    power = np.abs(np.fft.rfft(one.audio.read(16000))) ** 2
    assert power[len(power) // 2 :].sum() < 1e-3 * power.sum()
    with pytest.raises(SidlabError, match="8000 Hz, is too low"):
        read_checked(one.audio, 16000, 8000)


@pytest.mark.parametrize(
    ("tables", "sessions"),
    [
        ({"segments": "a r 0 1\nb r 1 2\nc s 0 1"}, ["r", "r", "s"]),
        ({"segments": "a r 0 1\nb s 1 2\nc t 0 1"}, [None] * 3),  # trimmed sentences, perhaps of one sitting
        ({"segments": "a r 0 1\nb r 1 2\nc s 0 1", "utt2session": "a 1\nb 2\nc 2"}, ["1", "2", "2"]),
    ],
)
def test_sessions(read, tables, sessions):
    utterances = read("r r.wav\ns s.wav\nt t.wav", "a ann\nb ann\nc ann", **tables)
    assert [one.session for one in utterances] == sessions

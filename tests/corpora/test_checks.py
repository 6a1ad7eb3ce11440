import numpy as np
import pytest

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.memory import Recording
from sidlab.stages.corpora import checks
from sidlab.stages.corpora.checks import check, read_checked
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.folder import Folder
from sidlab.stages.errors import SidlabError


def test_one_message_lists_every_fault(tmp_path, record, write, sound):
    record("ann/0.wav")
    (tmp_path / "ann/missing.wav").symlink_to("gone")
    write("ann/empty.wav")
    write("ann/phone.m4a", "\0\0\0 ftypM4A ")
    record("ann/header.wav", np.zeros(0))
    cut = record("ann/cut.wav")
    cut.write_bytes(cut.read_bytes()[:9000])
    record("ann/zeros.wav", np.zeros(8000))
    record("ann/offset.wav", np.full(44100, 0.2), 44100)
    record("ann/dither.wav", sound("dither") % 3 - 1)
    record("ann/nan.wav", np.append(sound("nan", rate=16000) / 2**15, np.nan), 16000, subtype="FLOAT")
    record("ann/inf.wav", np.append(sound("inf") / 2**15, -np.inf), subtype="FLOAT")
    record("ann/dither24.wav", (sound("dither24") % 3 - 1).astype(np.int32) << 8, subtype="PCM_24")
    record("ann/brief.wav", sound("brief", 0.1))
    record("ann/low.wav", rate=6000)
    record("bob/1.wav", np.append(np.zeros(40000, np.int16), sound("bob", 0.5)))
    record("bob/2.wav")
    with pytest.raises(SidlabError) as refusal:
        check(Protocol(enroll=7, test=7)(Folder(str(tmp_path))()), 8000, 4000)
    heading, *lines = str(refusal.value).splitlines()
    assert heading == "The speech has 14 problems:"
    for fault in [
        *("missing.wav: missing", "empty.wav: empty", "header.wav: empty", "cut.wav: truncated"),
        *("zeros.wav: silent", "offset.wav: silent", "dither.wav: silent", "phone.m4a: damaged, or not in"),
        *("nan.wav: has non-finite", "inf.wav: has non-finite", "dither24.wav: silent"),
        *("brief.wav: too short", "low.wav: its rate, 6000 Hz, is too low", "bob: too little speech"),
    ]:
        assert sum(fault in line for line in lines) == 1, fault


def test_quiet_speech_after_digital_silence_passes(sound):
    samples = np.append(np.zeros(16000, np.int16), sound("quiet") // 100)
    assert np.array_equal(read_checked(Recording(samples, 8000), 8000, 4000), samples / 2**15)


def test_silence_can_be_allowed():
    assert len(read_checked(Recording(np.zeros(8000), 8000), 8000, 4000, allow_silence=True)) == 8000


def test_the_rate_needed_follows_the_front_end(record):
    telephone = AudioFile(record("a.wav"))
    assert len(read_checked(telephone, 16000, 3800)) == 19200
    with pytest.raises(SidlabError, match="recorded at 16000 Hz or more"):
        read_checked(telephone, 16000, 8000)


@pytest.mark.parametrize(
    ("limit", "value", "fault"),
    [
        ("MOST_SPEAKERS", 1, "2 speakers, and the limit is 1"),
        ("MOST_UTTERANCES", 3, "4 utterances, and the limit is 3"),
        ("MOST_HOURS", 0.001, "hours of audio, and the limit"),
        ("LONGEST_CLIP_HOURS", 0.0001, r"a1\.wav: lasts"),
        ("HIGHEST_RATE", 7999, "is over 7999 Hz"),
    ],
)
def test_limits_are_refused_before_any_decoding(tmp_path, record, monkeypatch, limit, value, fault):
    for name in ("a/a1", "a/a2", "b/b1", "b/b2"):
        record(f"{name}.wav")
    monkeypatch.setattr(checks, limit, value)
    monkeypatch.delattr(AudioFile, "read")
    with pytest.raises(SidlabError, match=fault):
        check(Protocol()(Folder(str(tmp_path))()), 8000, 4000)


@pytest.mark.parametrize(("panel", "key"), [(0.8, "background_utterances"), (0.2, "speakers")])
def test_the_key_that_a_limit_suggests_brings_the_selection_within_it(listed, monkeypatch, panel, key):
    monkeypatch.setattr(checks, "MOST_UTTERANCES", 250)
    with pytest.raises(SidlabError, match=f"lowering protocol.{key}"):
        checks.require_within_limits(Protocol(panel=panel)(listed(50, 20)))
    checks.require_within_limits(Protocol(panel=panel, **{key: 2})(listed(50, 20)))


def test_quiet_floats_are_not_silent_and_dither_in_a_wide_array_is(sound):
    assert len(read_checked(Recording(sound("quiet") * 1e-10, 8000), 8000, 4000))
    with pytest.raises(SidlabError, match="silent"):
        read_checked(Recording(sound("dither").astype(np.int64) % 3 - 1, 8000), 8000, 4000)


def test_a_cut_that_ends_before_the_speech_names_its_key(tmp_path, record, sound):
    for name in "ann/1", "ann/2", "bob/1", "bob/2":
        record(f"{name}.wav", np.append(np.zeros(4000, np.int16), sound(name, 2)))
    with pytest.raises(SidlabError, match=r"0\.5 s\): silent throughout\. Raise protocol\.test_seconds"):
        check(Protocol(test_seconds=0.5)(Folder(str(tmp_path))()), 8000, 4000)

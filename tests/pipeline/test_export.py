"""`sidlab audio`."""

import errno
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sidlab.pipeline.runs.audio import export_audio
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.corpora.readers.kaldi import Kaldi
from sidlab.stages.errors import SidlabError

HISS = ["noise=bands", "noise.bands_hz=[[100,3000]]"]


def test_the_first_tests_are_exported_exactly(sidlab, small):
    overrides = [*small, *HISS, "channel=room+telephone"]
    sidlab("audio", "out", *overrides, "--tests", "2")
    plan = Plan.of(overrides)
    for condition in plan.conditions[0]:
        _, second = sorted(Path("out", f"seed0_{condition}").iterdir())
        given = condition.waveforms(plan.runner.load)(1)[0]
        np.testing.assert_array_equal(soundfile.read(second, dtype="float32")[0], given)


def test_kaldi_folders_hold_every_role_in_16_bits_without_clipping(record):
    record("corpus", ["Ann Lee", "Bo", "é"], 4)
    overrides = ["corpus=folder", "corpus.path=corpus", *HISS, "noise.snr=-40"]
    export_audio(Path("my out"), overrides, None)
    roles, data = Plan.of(overrides).graph.split.roles, Path("my out/kaldi")
    for name, role in ("enroll", "enroll"), ("background", "background"), ("seed0_-40dB_rotate", "test"):
        read = Kaldi(str(data / name))().utterances
        assert [one.speaker for one in read] == [one.speaker.replace(" ", "%20") for one in roles[role]]
        lines = (data / name / "utt2spk").read_bytes().splitlines()
        spoken = [line.split() for line in (data / name / "spk2utt").read_bytes().splitlines()]
        assert lines == sorted(lines) == [b"%s %s" % (each, own[0]) for own in spoken for each in own[1:]]
    trials = [line.split() for line in (data / name / "trials").read_text("utf-8").splitlines()]
    assert len(trials) == 3 * len(read)
    assert [row[:2] for row in trials if row[2] == "target"] == [[one.speaker, one.id] for one in read]
    path = read[0].audio.path
    exact = soundfile.read(Path("my out", name, path.name))[0]
    assert soundfile.info(path).subtype == "PCM_16"
    assert np.abs(exact).max() > 1
    assert np.corrcoef(soundfile.read(path)[0], exact)[0, 1] > 0.99999


def test_a_full_disk_is_explained(small, monkeypatch):
    write = Path.write_bytes

    def full(path, content):
        if path.suffix == ".wav":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(SidlabError, match="Cannot write out: No space left"):
        export_audio(Path("out"), [*small, "noise.snr=[]"], 1)

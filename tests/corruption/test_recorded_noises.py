import numpy as np
import pytest
import soundfile

from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corruption.recorded_noises import AURORA_2_NOISES, Aurora2Noises, RecordedNoises
from sidlab.stages.errors import SidlabError

HISS = np.random.default_rng(0).integers(-2000, 2000, 4000, np.int16)


def write_aurora(folder, order=">i2"):
    folder.mkdir(parents=True)
    for name in AURORA_2_NOISES:
        HISS.astype(order).tofile(folder / f"{name}.raw")


def test_every_audio_file_is_a_noise_with_a_name_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDLAB_DATA", str(tmp_path))
    (tmp_path / "noise/out").mkdir(parents=True)
    for name in ["wind.wav", "car.wav", "car.flac", "car.wav.wav", "clean.wav", "out/wind.wav", "._wind.wav"]:
        soundfile.write(tmp_path / "noise" / name, HISS, 8000)
    (tmp_path / "noise/README.txt").touch()
    noises = RecordedNoises()()
    assert list(noises) == ["car.flac", "car.wav", "car.wav.wav", "clean.wav", "out/wind", "wind"]
    assert np.array_equal(noises["wind"].read(8000), HISS / 2**15)


def test_headerless_noise_takes_its_format_from_the_settings(tmp_path):
    HISS.astype(">i2").tofile(tmp_path / "fan.bin")
    noises = RecordedNoises(str(tmp_path), RawFormat(8000, "big", suffixes=(".bin",)))()
    assert np.array_equal(noises["fan"].read(8000), HISS / 2**15)


@pytest.mark.parametrize("kind", [RecordedNoises, Aurora2Noises])
@pytest.mark.parametrize("name", ["absent", "notes.txt", "."])
def test_a_place_without_noises_names_the_key(tmp_path, kind, name):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SidlabError, match=r"Set noise\.path"):
        kind(str(tmp_path / name))()


def test_aurora_gives_the_eight_noises_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDLAB_DATA", str(tmp_path))
    folder = tmp_path / "aurora2/noises"
    write_aurora(folder)
    (folder / "car.raw").rename(folder / "CAR.RAW")
    (folder / "FAC_1A.08").touch()
    noises = Aurora2Noises()()
    assert " ".join(noises) == "airport babble car exhibition restaurant street subway train"
    assert all(np.array_equal(noise.read(8000), HISS / 2**15) for noise in noises.values())


def test_aurora_in_the_other_byte_order_is_refused_until_that_is_stated(tmp_path):
    write_aurora(tmp_path / "n", "<i2")
    with pytest.raises(SidlabError, match=r"noise\.raw\.byte_order=little"):
        Aurora2Noises(str(tmp_path))()["car"].read(8000)
    assert np.array_equal(Aurora2Noises(str(tmp_path), RawFormat(8000))()["car"].read(8000), HISS / 2**15)


def test_aurora_needs_exactly_one_file_for_each_noise(tmp_path):
    write_aurora(tmp_path / "n")
    soundfile.write(tmp_path / "car.wav", HISS, 8000)
    with pytest.raises(SidlabError, match=r"car\.wav and .*car\.raw are one noise"):
        Aurora2Noises(str(tmp_path))()
    (tmp_path / "n/subway.raw").unlink()
    with pytest.raises(SidlabError, match="lacks the noises subway"):
        Aurora2Noises(str(tmp_path))()

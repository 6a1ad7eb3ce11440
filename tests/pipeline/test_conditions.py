"""Channels, noise and pauses, from overrides to the samples that systems are given."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sidlab.pipeline import SidlabError, run
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.corruption.level import active_power, mean_power, telephone_band
from sidlab.stages.corruption.telephone import Telephone
from sidlab.stages.runtime import downloads
from sidlab.stages.runtime.seeding import generator

TINY = ["corpus.speakers=4", "corpus.utterances=4", "ubm.mixtures=4", "systems=[FULL]"]
HISS = ["noise=bands", "noise.bands_hz=[[100,3000]]"]  # quicker to make than the eight noises


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr(downloads, "transfer", lambda *_: pytest.fail("something was downloaded"))


def conditions(*overrides):
    plan = Plan.of([*TINY, *overrides])
    return {str(each): each for each in plan.conditions[0]}, plan


def first_test(*overrides):
    named, plan = conditions(*HISS, *overrides)
    return {name: each.waveforms(plan.runner.load)(0) for name, each in named.items()}


@pytest.mark.parametrize(
    ("overrides", "names"),
    [
        (["noise.snr=10"], "clean 10dB_rotate"),
        (["noise.snr=10", "channel=room+telephone"], "room+telephone room+telephone_10dB_rotate"),
        (["noise.snr=[]", "channel=codec", "channel.codec=mp3"], "mp3"),
        (["experiment=channels"], "clean microphone room telephone 10dB_rotate room+telephone_10dB_rotate"),
        (["experiment=channels", "noise.snr=[]"], "clean microphone room telephone"),
        (["experiment=channels", "channel=room", "noise.snr=3"], "room room_3dB_rotate"),
        (["experiment=pauses"], "clean pauses"),
    ],
)
def test_the_conditions_of_an_experiment(overrides, names):
    named, _ = conditions(*overrides)
    assert list(named) == names.split()
    assert [name for name, each in named.items() if each.is_clean] == ["clean"] * ("clean" in named)


@pytest.mark.parametrize("override", ["channel=room", "noise.snr=5"])
def test_pauses_refuse_a_channel_and_noise(override):
    with pytest.raises(SidlabError, match="Leave out"):
        conditions("experiment=pauses", override)


def test_noise_is_added_after_the_room_at_auroras_snr_and_before_the_telephone():
    tests = first_test("experiment=channels")
    room, (noisy, noise) = tests["room"][0], first_test("channel=room", "noise.snr=10")["room_10dB_rotate"]
    assert mean_power(room) == pytest.approx(mean_power(tests["clean"][0]), rel=1e-4)
    assert mean_power(room - tests["clean"][0]) > 0.1 * mean_power(room)
    np.testing.assert_array_equal(noisy, room + noise)
    ratio = active_power(telephone_band(room, 8000), 8000) / mean_power(telephone_band(noise, 8000))
    assert 10 * np.log10(ratio) == pytest.approx(10, abs=0.02)
    expected = Telephone(8000, (300, 3400), "gsm", None)(noisy, 8000)
    np.testing.assert_array_equal(tests["room+telephone_10dB_rotate"][0], expected)


def test_a_noises_place_depends_only_on_seed_utterance_and_name():
    named, plan = conditions("noise=bands", "noise.snr=10", "channel=microphone")
    condition = named["microphone_10dB_rotate"]
    placed, tests = plan.runner.load(condition.placement), condition.speech
    for (test, column), offset in np.ndenumerate(placed["offsets"]):
        rng = generator("noise", 0, tests.utterances[test].id, placed["noises"][column])
        assert offset == rng.integers(20 * 8000 - len(tests.read(test)) + 1)


def test_responses_rotate_evenly_and_meet_every_noise():
    condition = conditions("channel=room", "corpus.speakers=80", "corpus.utterances=20")[0]["room_5dB_rotate"]
    rooms = condition.before.responses.chosen
    assert max(Counter(rooms).values()) - min(Counter(rooms).values()) <= 1
    assert len(set(zip(rooms, condition.noises, strict=True))) > 70  # of 80; a plain rotation meets 40


def test_own_responses_are_keyed_by_content_and_applied():
    def write(folder, echo):
        Path(folder).mkdir()
        soundfile.write(f"{folder}/echo.wav", np.bincount([0, 80], [0.5, echo]), 8000)
        return conditions("channel=room", f"channel.path={folder}")[1].report.key

    assert write("a b", 0.25) == write("moved", 0.25) != write("other", 0.125)
    clean = first_test("noise.snr=[]")["clean"][0]
    echoed = first_test("noise.snr=[]", "channel=room", "channel.path=a b")["room"][0]
    expected = np.convolve(clean, np.bincount([16, 96], [1, 0.5]))[: len(clean)]
    assert np.corrcoef(echoed, expected)[0, 1] > 0.99999
    with pytest.raises(SidlabError, match=r"channel\.path"):
        conditions("channel=room", "channel.path=absent")


def test_real_speech_gets_measured_responses_unless_told_otherwise(sidlab, record):
    record("corpus", "abc", 4)
    overrides = ["corpus=folder", "corpus.path=corpus", "experiment=channels"]
    sidlab("run", "--config", *overrides, "noise=ambient")
    assert "The 6 rooms are synthetic" in str(Plan.of([*overrides, "channel.generated=true"]).report.notes)
    with pytest.raises(pytest.fail.Exception, match="downloaded"):
        Plan.of(overrides)


def test_a_users_function_is_a_channel():
    Path("mine.py").write_text(
        "def clip(samples, rate, rng, level=1.0):\n    return samples.clip(-level, level)\n"
        "def short(samples, rate, rng):\n    return samples[1:]\n"
    )
    plain = first_test("noise.snr=0")
    after = first_test("noise.snr=0", "channel._target_=mine.clip", "+channel.level=0.01")
    np.testing.assert_array_equal(after["mine.clip_0dB_rotate"][0], plain["0dB_rotate"][0].clip(-0.01, 0.01))
    before = first_test("noise.snr=0", "+channel.before_noise={_target_:mine.clip,level:0.01}")
    samples, noise = before["mine.clip_0dB_rotate"]
    np.testing.assert_array_equal(samples, plain["clean"][0].clip(-0.01, 0.01) + noise)
    with pytest.raises(SidlabError, match=r"mine\.short gave float32 of shape"):
        first_test("channel._target_=mine.short")


def test_another_system_setting_corrupts_nothing_again(sidlab):
    overrides = [*TINY, *HISS, "experiment=channels"]
    assert sidlab("run", *overrides, "output=out").computed["corruption"] == 4
    assert "rooms are synthetic" in Path("out/report.md").read_text()
    assert not sidlab("run", *overrides, "map.relevance=4").computed["corruption"]


def test_pauses_name_the_microphone_and_the_report_counts_tests_without_any():
    time, rng = np.arange(8000) / 8000, np.random.default_rng(0)
    for number, speaker in enumerate("abcd"):
        Path("corpus", speaker).mkdir(parents=True)
        for file in range(4):
            pause = 0 if speaker == "d" else 4000
            voice = np.pad(np.sign(np.sin(2 * np.pi * rng.uniform(100, 200) * time)) / 3, pause)
            whine = np.sin(2 * np.pi * (500 + 800 * number) * np.arange(len(voice)) / 8000)
            samples = voice + 0.003 * whine + rng.normal(0, 3e-4, len(voice))
            soundfile.write(f"corpus/{speaker}/{file}.wav", samples, 8000)
    folder = run(["experiment=pauses", "corpus=folder", "corpus.path=corpus", "systems=[GMM_4]"]).folder
    stored = np.load(folder / "scores/GMM_4/seed0_pauses.npz")
    right = stored["speakers"][stored["scores"].argmax(axis=1)] == stored["spoken_by"]
    assert right[stored["spoken_by"] != "d"].all()
    assert "2 tests had less than 0.1 s of pause" in (folder / "report.md").read_text()

"""Telling a voice from generated noise and tones."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import soxr

from sidlab.stages.audio.files import AudioFile, find_audio
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.features.vad import speech_segments
from sidlab.stages.gallery.selection import SpeechSelection

VOICES = [one.audio.read(8000) for one in Demo(6, 2)().utterances]
TIME = np.arange(24000) / 8000
HISS = np.random.default_rng(0).normal(size=24000)
SOUNDS = {
    "hiss": HISS,
    "bursts": HISS * (TIME % 0.5 < 0.25),
    "tone": np.sin(2 * np.pi * 190 * TIME),
    "beeps": np.sin(2 * np.pi * 440 * TIME) * (TIME % 1 < 0.5),
    "hum": sum(np.sin(2 * np.pi * 120 * k * TIME) / k for k in range(1, 30)),
    "offset": np.ones(24000),
    "silence": np.zeros(24000),
    "nothing": np.zeros(0),
}


@pytest.mark.parametrize("gain", [2.0**-30, 2.0**31])
def test_the_level_changes_nothing(gain):
    for voice in VOICES[:4]:
        assert speech_segments(voice * np.float32(gain), 8000) == speech_segments(voice, 8000) != []


def test_a_voice_is_found_in_noise_at_5_db():
    for voice in VOICES:
        assert speech_segments(
            (voice + HISS[: len(voice)] * voice.std() * 10**-0.25).astype(np.float32), 8000
        )


@pytest.mark.parametrize("name", SOUNDS)
def test_other_sounds_are_turned_away(name):
    assert not any(speech_segments((SOUNDS[name] * gain).astype(np.float32), 8000) for gain in (1e-5, 0.3))


@pytest.mark.parametrize("rate", [8000, 44100])
@pytest.mark.parametrize("name", ["hiss", "tone", "silence"])
def test_segments_cover_the_voice_and_not_the_louder_sound_around_it(name, rate):
    voice, other = VOICES[0], SOUNDS[name].astype(np.float32) * VOICES[0].std() * 3
    samples = soxr.resample(np.concatenate([other, voice, other]), 8000, rate)
    edges = np.ravel(speech_segments(samples, rate)) / rate
    assert (np.diff(edges) > 0).all()
    assert edges[0] == pytest.approx(3.2, abs=0.3)
    assert -0.3 < edges[-1] - (3 + len(voice) / 8000) < 1  # the network is slow to let go in loud noise


def test_long_pauses_go_and_the_voice_stays():
    voice, hiss = VOICES[0], (HISS * 1e-3).astype(np.float32)
    samples = np.concatenate([hiss, voice, hiss])
    bare = SpeechSelection(0)(samples, 8000, speech_segments(samples, 8000))
    assert len(bare) < len(voice)
    assert (bare**2).sum() > 0.99 * (voice**2).sum()
    assert len(SpeechSelection(1)(samples, 8000, speech_segments(samples, 8000))) == pytest.approx(
        len(bare) + 2 * 8000, abs=1000
    )


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(speech_segments, VOICES, [8000] * len(VOICES)))
    assert together == [speech_segments(voice, 8000) for voice in VOICES]


def test_every_utterance_of_a_real_speaker_in_a_noisy_room_is_found():
    corpus = Path(os.environ.get("SIDLAB_DATA", "data"), "speechocean762")
    if not corpus.is_dir():
        pytest.skip("SIDLAB_DATA does not hold speechocean762")
    paths = find_audio(corpus / "WAVE" / "SPEAKER1039")
    assert len(paths) >= 10
    assert all(speech_segments(AudioFile(path).read(8000), 8000) for path in paths)

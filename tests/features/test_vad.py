"""Telling a synthetic voice from generated noise."""

import numpy as np

from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.features.vad import has_speech, spoken_part

VOICES = [one.audio.read(8000) for one in Demo(6, 2)().utterances]


def test_a_voice_is_found_at_any_level_and_a_tone_is_none():
    assert all(has_speech(voice * np.float32(gain), 8000) for voice in VOICES for gain in (0.01, 100))
    assert not has_speech(np.sin(np.arange(24000, dtype=np.float32) * 0.15), 8000)


def test_long_pauses_go_and_the_voice_stays():
    voice, hiss = VOICES[0], np.random.default_rng(0).normal(0, 1e-3, 80000).astype(np.float32)
    kept = spoken_part(np.concatenate([hiss, voice, hiss]), 8000)
    assert len(kept) < len(voice) + 2 * 8000
    assert (kept**2).sum() > 0.99 * (voice**2).sum()

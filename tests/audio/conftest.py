import numpy as np
import pytest


@pytest.fixture
def chord():
    """Tones whose samples are known at any rate. They fade in, so that a shift in time shows."""

    def make(rate, seconds=1.0):
        time = np.arange(round(rate * seconds)) / rate
        return sum(0.15 * np.sin(2 * np.pi * hertz * time) for hertz in (233, 907, 1811)) * time / seconds

    return make


@pytest.fixture
def pcm(chord):
    return np.round(chord(16000) * 2**15).astype(np.int16)

import numpy as np
import pytest

from sidlab.stages.corruption.speed import SpeedPerturbation


def test_a_faster_copy_is_shorter_and_higher():
    tone = np.sin(2 * np.pi * 400 * np.arange(8000) / 8000).astype(np.float32)
    same, faster = SpeedPerturbation((1, 1.25))(tone, 8000, np.random.default_rng(0))
    np.testing.assert_array_equal(same, tone)
    assert len(faster) == 6400
    assert np.abs(np.fft.rfft(faster)).argmax() * 8000 / len(faster) == pytest.approx(500)

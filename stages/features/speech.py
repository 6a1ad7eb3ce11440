"""Whether a recording holds a voice at all: something that has a pitch and stands out from the rest."""

import numpy as np

from sidlab.stages.features.silence import audible
from sidlab.stages.features.spectrum import Framing
from sidlab.stages.types import Float32

_FRAMING = Framing(window_ms=50, step_ms=20, preemphasis=0)
_BAND_HZ, _PITCH_HZ = (120, 2500), (70, 450)
_PROMINENCE_DB, _PERIODICITY, _VOICED_FRAMES = 7, 0.5, 6
_STRETCH_SECONDS, _STRETCH_SHARE = 5, 0.1  # so that one cough does not make an hour of noise speech


def has_speech(samples: Float32, rate: int) -> bool:
    samples = samples[audible(samples, rate)]
    stretches = np.array_split(samples, max(1, round(len(samples) / rate / _STRETCH_SECONDS)))
    return bool(
        np.mean([_voiced_frames(each, rate) >= _VOICED_FRAMES for each in stretches]) >= _STRETCH_SHARE
    )


def _voiced_frames(samples: Float32, rate: int) -> int:
    power = _FRAMING.power(samples, rate).astype(np.float64) + 1e-12
    hertz = np.linspace(0, rate / 2, power.shape[1])
    band = (_BAND_HZ[0] < hertz) & (hertz < _BAND_HZ[1])
    steady = np.median(power, axis=0)  # a hum has a pitch too, but never changes
    level = np.convolve((power / steady)[:, band].mean(axis=1), np.ones(3) / 3)[1:-1]
    prominent = level > np.percentile(level, 15) * 10 ** (_PROMINENCE_DB / 10)
    correlation = np.fft.irfft(np.sqrt(np.maximum(power[prominent] - steady, 0)) * band)
    periods = correlation[:, rate // _PITCH_HZ[1] : rate // _PITCH_HZ[0]]
    return int(np.count_nonzero(periods.max(axis=1) > _PERIODICITY * correlation[:, 0]))

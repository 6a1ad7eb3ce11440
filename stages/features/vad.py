"""Where a recording holds a voice: something that has a pitch and stands out from the rest."""

import numpy as np

from sidlab.stages.features.silence import audible
from sidlab.stages.features.spectrum import Framing
from sidlab.stages.types import Booleans, Float32

_FRAMING = Framing(window_ms=50, step_ms=20, preemphasis=0)
_BAND_HZ, _PITCH_HZ = (120, 2500), (70, 450)
_PROMINENCE_DB, _PERIODICITY, _VOICED_FRAMES = 7, 0.5, 6
_STRETCH_SECONDS = 5  # judged against its own background
_PAUSE_SECONDS = 1  # kept on each side of a voice


def has_speech(samples: Float32, rate: int) -> bool:
    return len(spoken_part(samples, rate)) > 0


def spoken_part(samples: Float32, rate: int) -> Float32:
    """Without long pauses, which would drown the voice; empty if there is no voice."""
    samples = samples[audible(samples, rate)]
    kept, margin, start = np.zeros(len(samples), bool), _PAUSE_SECONDS * rate, 0
    for stretch in np.array_split(samples, max(1, round(len(samples) / rate / _STRETCH_SECONDS))):
        if len(voiced := np.flatnonzero(_voiced(stretch, rate))) >= _VOICED_FRAMES:
            for moment in start + voiced * _FRAMING.step(rate):
                kept[max(0, moment - margin) : moment + margin] = True
        start += len(stretch)
    return samples[kept]


def _voiced(samples: Float32, rate: int) -> Booleans:
    power = _FRAMING.power(samples, rate).astype(np.float64) + 1e-12
    hertz = np.linspace(0, rate / 2, power.shape[1])
    band = (_BAND_HZ[0] < hertz) & (hertz < _BAND_HZ[1])
    steady = np.median(power, axis=0)  # a hum has a pitch too, but never changes
    level = np.convolve((power / steady)[:, band].mean(axis=1), np.ones(3) / 3)[1:-1]
    voiced: Booleans = level > np.percentile(level, 15) * 10 ** (_PROMINENCE_DB / 10)
    correlation = np.fft.irfft(np.sqrt(np.maximum(power[voiced] - steady, 0)) * band)
    periods = correlation[:, rate // _PITCH_HZ[1] : rate // _PITCH_HZ[0]]
    voiced[voiced.copy()] = periods.max(axis=1) > _PERIODICITY * correlation[:, 0]
    return voiced

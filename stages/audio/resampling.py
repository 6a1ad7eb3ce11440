"""From one sample rate to another."""

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.types import Float32


def resampled(samples: Float32, rate: int, new_rate: int) -> Float32:
    return samples if rate == new_rate else mono_at([samples[:, None]], rate, new_rate)

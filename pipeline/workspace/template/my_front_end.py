"""A front end of your own. Edit it, and `dvc repro` reruns the stages that it affects."""

import numpy as np

from sidlab.stages.features.spectrum import Framing
from sidlab.stages.types import Float32


def linear_cepstra(samples: Float32, rate: int, cepstra: int) -> Float32:
    """Frames × dimensions. Config supplies the arguments after the first two."""
    log_power = np.log(Framing().power(samples, rate) + 1e-12)
    return np.fft.irfft(log_power)[:, 1 : cepstra + 1].astype(np.float32)

"""Running a front end, which may be a user's own, and holding it to its contract."""

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.features.silence import audible
from sidlab.stages.system import FrontEnd
from sidlab.stages.types import Float32


def run_front_end(front_end: FrontEnd, samples: Float32, rate: int) -> Features:
    given = front_end(samples, rate)
    features = given if isinstance(given, Features) else Features.of(given)
    if features.values.ndim != 2 or not features.values.size or not np.isfinite(features.values).all():
        raise SidlabError(
            f"the front end {front_end} gave features of shape {features.values.shape} that are empty, "
            "not finite or not frames × dimensions: correct it, for example with a floor under a logarithm"
        )
    return features


def extract(front_end: FrontEnd, samples: Float32, rate: int) -> Features:
    return run_front_end(front_end, samples[audible(samples, rate)], rate)

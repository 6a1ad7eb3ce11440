"""The threshold below which a voice is unknown, set without hearing a stranger.

Some enrolment speech is held out. With its own speaker's model ignored, each such utterance is a stranger's.
"""

import math
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.corpora.manifest import Corpus, Split
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.types import Arrays, Float32, Integers

FEWEST_SPEAKERS = 10
_PRIOR_TRIALS = 20


@dataclass(frozen=True)
class Calibration:
    false_accepts: Annotated[float, Interval(gt=0, lt=1)] = 0.05  # the share of strangers to let in

    def threshold(self, calibration_trials: Arrays, speakers: int) -> float:
        """A best score is a maximum, so it is fitted with Gumbel's law, which carries to more speakers."""
        strangers = calibration_trials["strangers"].astype(np.float64)
        # A few trials say little of their own spread, so it leans on that of single impostor scores.
        squares = len(strangers) * strangers.var() + _PRIOR_TRIALS * float(calibration_trials["spread"]) ** 2
        scale = math.sqrt(6 * squares / (len(strangers) - 1 + _PRIOR_TRIALS)) / math.pi
        location = strangers.mean() - np.euler_gamma * scale
        growth = max(1, speakers / int(calibration_trials["rivals"]))
        return float(location + scale * math.log(growth / -math.log1p(-self.false_accepts)))


def hold_out(split: Split) -> Split:
    """A split that tests on a fifth of the enrolment speech, and trains on none of that fifth."""
    training = [
        replace(one, role=role) for role, dealt in split.roles.items() if role != "test" for one in dealt
    ]
    return Protocol(enroll=5, fold=5)(Corpus("The enrolment speech", tuple(training)))


def without_own(scores: Float32, own: Integers) -> Float32:
    """Each test's own speaker gets an ordinary score, so that they weigh on no normalisation."""
    replaced = scores.copy()
    replaced[np.arange(len(own)), own] = np.median(scores, axis=1)
    return replaced


def best_of_the_others(scores: Float32, own: Integers) -> Float32:
    best: Float32 = scores.max(axis=1, where=own[:, None] != np.arange(scores.shape[1]), initial=-np.inf)
    return best

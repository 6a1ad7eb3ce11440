"""A system is parts that config names. These are the contracts that a part, built in or a user's, keeps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sidlab.stages.corpora.manifest import TrainingRole
from sidlab.stages.features.frames import Features, Take
from sidlab.stages.types import Arrays, Float32, Floats, Integers


@dataclass(frozen=True)
class Weights:
    values: Floats  # frames × bands, or frames × 1 for whole frames
    fallback: bool = False  # nothing was reliable, so these are the best cells


class Augmentation(Protocol):
    def __call__(self, samples: Float32, rate: int, rng: np.random.Generator) -> Iterable[Float32]:
        """The waveforms to train on in place of this one."""


class FrontEnd(Protocol):
    def __call__(self, samples: Float32, rate: int) -> Features | Float32:
        """A plain array of frames × dimensions counts as one band."""


class Background(Protocol):
    def __call__(self, takes: Sequence[Take], seed: int) -> Arrays:
        """What all speakers share, such as a UBM. Later enrolments leave it as it is."""


class Model(Protocol):
    @property
    def additive(self) -> bool:
        """Whether the sum of two enrolments equals one enrolment on the speech of both."""

    def enroll(self, ubm: Arrays, takes: Sequence[Take], seed: int) -> Arrays:
        """What is kept of one speaker."""

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        """The speaker models, from everyone's enrolments stacked along a first axis."""


class Refinement(Protocol):
    def __call__(
        self,
        start: Arrays,
        speakers: Sequence[str],
        train: Sequence[Take],
        validate: Sequence[Take],
        seed: int,
    ) -> tuple[Arrays, Arrays]:
        """Better speaker models, and a learning curve."""


class Reliability(Protocol):
    def __call__(self, samples: Float32, rate: int) -> Weights | Floats:
        """A row for each of the front end's frames, dropped ones included."""


# From features and several weightings (weightings × frames × bands) to scores (weightings × speakers).
# Systems that differ only in their reliability part are scored in one call.
Score = Callable[[Features, Floats], Floats]


class Scorer(Protocol):
    def __call__(self, ubm: Arrays, models: Arrays) -> Score:
        """Prepare once; the result is called for each test, from several threads."""


@dataclass(frozen=True)
class System:
    front_end: FrontEnd
    model: Model
    scorer: Scorer
    ubm: Background | None = None
    augmentation: Augmentation | None = None
    refinement: Refinement | None = None
    refine_augmentation: Augmentation | None = None  # for the refinement alone, in place of `augmentation`
    reliability: Reliability | None = None
    ubm_roles: tuple[TrainingRole, ...] = ("background",)
    enroll_roles: tuple[TrainingRole, ...] = ("enroll",)
    refine_roles: tuple[TrainingRole, ...] = ("refine",)


class Combination(Protocol):
    """A system over systems."""

    @property
    def members(self) -> Sequence["System | Combination"]: ...

    @property
    def fitted_on(self) -> TrainingRole | None:
        """The speech whose scores `fit` receives."""

    def fit(self, scores: Sequence[Float32], truth: Integers) -> Arrays:
        """Learn from each member's scores. `truth` is -1 where the speaker is not enrolled.

        An array with a row for each speaker has a name that starts with `speaker_`.
        """

    def __call__(self, fitted: Arrays, scores: Sequence[Float32]) -> Float32:
        """Combine each member's scores (tests × speakers), each test on its own."""


AnySystem = System | Combination


def leaves(system: AnySystem) -> list[System]:
    if isinstance(system, System):
        return [system]
    return [leaf for member in system.members for leaf in leaves(member)]


def combinations(system: AnySystem) -> list[Combination]:
    if isinstance(system, System):
        return []
    return [system, *(inner for member in system.members for inner in combinations(member))]


def highest_hz(system: AnySystem, rate: int) -> float:
    """The top of the band that the system listens to, which the audio must reach."""
    return max(getattr(leaf.front_end, "high_hz", None) or rate / 2 for leaf in leaves(system))

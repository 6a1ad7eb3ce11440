"""A system is parts that config names. These are the contracts that a part, built in or a user's, keeps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any, Protocol

import numpy as np

from sidlab.stages.corpora.manifest import TrainingRole
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.types import Arrays, Float32, Floats, Integers, Rate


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
    def __call__(self, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        """What all speakers share, such as a UBM. Later enrolments leave it as it is."""


class Model(Protocol):
    @property
    def additive(self) -> bool:
        """Whether the sum of two enrolments equals one enrolment on the speech of both."""

    def enroll(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        """What is kept of one speaker."""

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        """The speaker models, from everyone's enrolments stacked along a first axis.

        On a trial list, it is given only those that one test is listed with.
        """


class Refinement(Protocol):
    def __call__(
        self,
        start: Arrays,
        speakers: Sequence[str],
        train: Sequence[UtteranceFeatures],
        validate: Sequence[UtteranceFeatures],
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
    rate: Rate | None = None  # None is audio.rate


@dataclass(frozen=True)
class Embeddings:
    """Training vectors, any number for each speaker. Every array has a row for each vector."""

    vectors: Float32
    speakers: Integers  # numbered from 0; in an enrolment, the speaker's column among the scores
    sessions: Integers  # no two speakers share one; a speaker's unlabelled speech counts as one session
    utterances: Integers  # an utterance's augmented copies share its number
    copies: Integers  # which of those copies it is; the built-in augmentations put the original at 0


# From some utterances' features to their vectors (utterances × dimensions).
Extract = Callable[[Sequence[Features]], Floats]


class Extractor(Protocol):
    """It may also have `fit(ubm, utterances, seed) -> Arrays`. Without that, `fitted` is the UBM."""

    def __call__(self, fitted: Arrays) -> Extract:
        """Prepare once; the result is called from several threads."""


class Transform(Protocol):
    """It may also have `fit(background: Embeddings, seed) -> Arrays`. Without that, `fitted` is empty."""

    def __call__(self, fitted: Arrays, vectors: Float32) -> Floats:
        """New vectors, a row for each and each on its own."""


class BackEnd(Protocol):
    """It may also have `independent = True`, if no speaker's score depends on who else is enrolled."""

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        """Whatever scoring needs. It is called again when a speaker is added or removed."""

    def __call__(self, fitted: Arrays, vectors: Float32) -> Floats:
        """Scores, tests × speakers, each test on its own."""


@dataclass(frozen=True)
class EmbeddingSystem:
    """Front end → extractor → transforms → back end."""

    front_end: FrontEnd
    extractor: Extractor
    back_end: BackEnd
    transforms: tuple[Transform, ...] = ()
    ubm: Background | None = None
    augmentation: Augmentation | None = None  # of the speech that becomes training vectors
    ubm_roles: tuple[TrainingRole, ...] = ("background",)  # what the UBM and the extractor learn from
    background_roles: tuple[TrainingRole, ...] = ("background",)  # what transforms and back end learn from
    enroll_roles: tuple[TrainingRole, ...] = ("enroll",)
    rate: Rate | None = None  # None is audio.rate


class Combination(Protocol):
    """A system over systems. Like a back end, it may have `independent = True`."""

    @property
    def members(self) -> Sequence["System | EmbeddingSystem | Combination"]: ...

    @property
    def fitted_on(self) -> TrainingRole | None:
        """The speech whose scores `fit` receives."""

    def fit(self, scores: Sequence[Float32], truth: Integers) -> Arrays:
        """Learn from each member's scores. `truth` is -1 where the speaker is not enrolled.

        An array with a row for each speaker has a name that starts with `speaker_`.
        """

    def __call__(self, fitted: Arrays, scores: Sequence[Float32]) -> Float32:
        """Combine each member's scores (tests × speakers), each test on its own."""


Leaf = System | EmbeddingSystem
AnySystem = Leaf | Combination


def leaves(system: AnySystem) -> list[Leaf]:
    if isinstance(system, Leaf):
        return [system]
    return [leaf for member in system.members for leaf in leaves(member)]


def combinations(system: AnySystem) -> list[Combination]:
    if isinstance(system, Leaf):
        return []
    return [system, *(inner for member in system.members for inner in combinations(member))]


def highest_hz(system: AnySystem, rate: int) -> float:
    """The top of the band that the audio must reach. A wide-band system takes audio at `rate` too."""
    tops = (getattr(leaf.front_end, "high_hz", None) or (leaf.rate or rate) / 2 for leaf in leaves(system))
    return min(max(tops), rate / 2)


def checked_arrays(given: Any, part: object, method: str = "__call__") -> Arrays:
    """What a part has learnt is stored without pickles, so it must be plain arrays."""
    if not isinstance(given, Mapping):
        raise SidlabError(f"{_name(part)}.{method} gave a {type(given).__name__}. Return a dict of arrays.")
    for name, values in given.items():
        try:
            plain = isinstance(name, str) and not np.asarray(values).dtype.hasobject
        except ValueError:  # rows of unequal lengths
            plain = False
        if not plain:
            raise SidlabError(
                f"{_name(part)}.{method} gave a {type(values).__name__} under {name!r}, which cannot be "
                "stored. Return NumPy arrays under names, such as a classifier's coefficients."
            )
    return {name: np.asarray(values) for name, values in given.items()}


def checked_rows(given: Any, part: object, rows: int, columns: int | None = None) -> Float32:
    """Vectors or scores. Nothing is broadcast."""
    try:
        values = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        raise SidlabError(f"{_name(part)} must give numbers, in {rows} rows of one length.") from None
    if values.ndim != 2 or values.shape != (rows, columns or max(1, values.shape[1])):
        wanted = f"{columns} speakers" if columns else "dimensions"
        raise SidlabError(f"{_name(part)} gave shape {values.shape}, and must give {rows} rows × {wanted}.")
    if not np.isfinite(values).all():
        raise SidlabError(f"{_name(part)} gave a value that is not finite. Put a floor under its divisions.")
    return values


def _name(part: object) -> str:
    return type(part).__name__ if is_dataclass(part) else str(part)

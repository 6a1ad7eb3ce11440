"""What an experiment measured, as the report receives it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sidlab.stages.types import Booleans, Floats, Integers

CLEAN = "clean"
NO_CHANNEL = "none"


@dataclass(frozen=True)
class Trials:
    speakers: tuple[str, ...]  # the enrolled speakers: the columns of every score matrix
    utterances: tuple[str, ...]  # the tests: its rows
    spoken_by: tuple[str, ...]  # for each test; a name that is not enrolled is a stranger's
    sexes: Mapping[str, str | None]


@dataclass(frozen=True)
class Outcome:
    """One system's scores on every test, with one seed, in one condition."""

    system: str
    seed: int
    snr: float | None  # None where no noise was added
    noises: tuple[str, ...]  # the noise in each test
    scores: Callable[[], Floats]  # read on demand, since a whole grid need not fit in memory
    fallback: Booleans  # tests with nothing reliable, which were scored on their best frames or bands
    # Open set only: a best score below it means "unknown". One value, or one for each test.
    threshold: float | Floats | None = None
    channel: str = NO_CHANNEL


@dataclass(frozen=True)
class LearningCurve:
    """MCE after each epoch; index 0 is the starting models."""

    system: str
    seed: int
    loss: Floats
    validation_errors: Integers
    validation_trials: int
    kept_epoch: int


@dataclass(frozen=True)
class Selection:
    """One noisy test and the frames and bands that a system relied on."""

    system: str
    caption: str
    power: Floats  # frames × FFT bins, from 0 Hz to half the rate
    rate: int
    step_seconds: float
    weights: Floats  # frames × bands
    band_edges_hz: Floats  # one more than the bands


@dataclass(frozen=True)
class Results:
    corpus: str
    synthetic: tuple[str, ...]  # which of "speech" and "noise" were generated
    split: str  # the protocol's description
    trials: Trials
    systems: tuple[str, ...]  # in the order that tables show them
    outcomes: tuple[Outcome, ...]
    mixtures: Mapping[str, int] = field(default_factory=dict)  # of each system that has one count
    descriptions: Mapping[str, str] = field(default_factory=dict)  # a line on each system
    notes: tuple[str, ...] = ()  # caveats, such as an unsplit UBM or approximate scoring
    curves: tuple[LearningCurve, ...] = ()
    selection: Selection | None = None

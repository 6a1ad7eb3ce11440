import numpy as np
import pytest

from sidlab.stages.evaluation.results import CLEAN, LearningCurve, Outcome, Results, Selection, Trials
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting.stored import stored_tables
from sidlab.stages.runtime.seeding import generator

NOISES = ("babble", "car", "street")


def simulate(
    systems=("FULL", "FRS+RSS"),
    snrs=(None, 20.0, 5.0),
    seeds=(0,),
    speakers=tuple(f"s{index:02}" for index in range(20)),
    strangers=(),
    tests=6,
    grid=False,
    skill=2.5,
    channels=("none",),
    **fields,
):
    """Results in which later systems and cleaner speech do better."""
    spoken_by = tuple(name for name in (*speakers, *strangers) for _ in range(tests))
    utterances = tuple(f"{name}-{index % tests}" for index, name in enumerate(spoken_by))
    trials = Trials(speakers, utterances, spoken_by, {name: "fm"[i % 2] for i, name in enumerate(speakers)})
    own = np.array(spoken_by)[:, None] == np.array(speakers)
    rotating = [tuple(NOISES[index % len(NOISES)] for index in range(len(own)))]
    noisy = [(noise,) * len(own) for noise in NOISES] if grid else rotating

    def outcome(system, seed, channel, snr, noises):
        random = generator(system, seed, str(snr), noises[0])
        lead = skill + 0.5 * systems.index(system) - (0 if snr is None else (30 - snr) / 15)
        lead -= 0.6 * (channel != "none")
        scores = (random.normal(size=own.shape) + lead * own).astype(np.float32)
        fallback = (np.arange(len(own)) < 4) & (snr == 5 and "RSS" in system)
        return Outcome(
            system, seed, snr, noises, lambda: scores, fallback, 2.5 if strangers else None, channel
        )

    outcomes = tuple(
        outcome(system, seed, channel, snr, noises)
        for system in systems
        for seed in seeds
        for channel in channels
        for snr in snrs
        for noises in ([(CLEAN,) * len(own)] if snr is None else noisy)
    )
    return Results("toy", ("speech", "noise"), "A simulated split.", trials, systems, outcomes, **fields)


@pytest.fixture(scope="session")
def make_results():
    return simulate


@pytest.fixture(scope="session")
def extras():
    """The optional parts of Results that have a picture."""
    random = generator("extras")
    curve = LearningCurve("MAP+MCE", 0, 0.3 / np.arange(1, 7), np.array([30, 24, 20, 19, 21, 20]), 300, 3)
    power, weights = random.exponential(size=(80, 129)), (random.random((80, 3)) > 0.5).astype(float)
    selection = Selection("$x$", "One test.", power, 8000, 0.01, weights, np.array([0.0, 700, 1800, 4000]))
    return {"curves": (curve,), "selection": selection}


@pytest.fixture(scope="session")
def make_files():
    """The stored tables of simulated results."""

    def make(**settings):
        results = simulate(**settings)
        return stored_tables(Tally(results.trials, results.outcomes))

    return make


@pytest.fixture
def unsaved_figures(monkeypatch):
    """Lay figures out but skip their rendering, which takes most of a report's time."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *args, **kwargs: None)


@pytest.fixture(scope="session")
def awkward_names():
    return (
        "=1+1",
        "a|b",
        "007",
        "7",
        "NA",
        "a_b%",
        "$x$",
        "김화자",
        "'=x",
        "[a](b)",
        '*a,"b"*',
        "_x\\",
        "<b>&lt;",
        "seed",
        "channel",
    )


@pytest.fixture
def figures(monkeypatch):
    """Every figure that a report makes, laid out but not rendered."""
    made = {}
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda figure, *_, **__: made.setdefault(figure))
    return made.keys()

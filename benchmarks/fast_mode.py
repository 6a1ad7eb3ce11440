"""The fast mode beside exact scoring, on the five development folds in generated noise."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.kaldi import Kaldi
from benchmarks.tables import show
from benchmarks.workload import FRONT_END, RATE, Workload, adapted, audio, by_speaker
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.corruption.mixing import Corruption, added_noise, place, read_noise
from sidlab.stages.corruption.synthetic_noises import SyntheticNoises
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features
from sidlab.stages.gmm.likelihood import Likelihood
from sidlab.stages.gmm.pruning import Pruning
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Score
from sidlab.stages.types import Float32, Integers


class Mixer:
    """The generated noises, rotating over the tests."""

    def __init__(self) -> None:
        self._corruption = Corruption(SyntheticNoises())
        noises = {name: read_noise(clip, RATE) for name, clip in self._corruption.source().items()}
        self._noises = [
            (name, each, self._corruption.measured_noise(name, each, RATE)) for name, each in noises.items()
        ]

    def __call__(self, number: int, utterance: Utterance, snr: float) -> Float32:
        (name, noise, measured), speech = self._noises[number % len(self._noises)], audio(utterance)
        power = self._corruption.speech_power(speech, RATE)
        placement = place(measured, len(speech), power, generator("noise", 0, utterance.id, name))
        return speech + added_noise(noise, *placement, snr, len(speech))


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    mix, folds = Mixer(), workload.folds
    models = [adapted(workload.ubm, by_speaker(fold)) for fold in folds]
    modes = [[Likelihood(pruning=way)(workload.ubm, each) for each in models] for way in (None, Pruning())]
    trials = [(number, test) for number, fold in enumerate(folds) for test in fold.roles["test"]]
    truth = np.array([folds[fold].speakers.index(test.speaker) for fold, test in trials])

    def extracted(snr: float | None) -> list[tuple[int, Features]]:
        return [
            (fold, extract(FRONT_END, audio(test) if snr is None else mix(number, test, snr), RATE))
            for number, (fold, test) in enumerate(trials)
        ]

    def rows() -> Iterator[list[str]]:
        for snr in (None, 20, 15, 10, 5):
            tests = extracted(snr)
            (slow, exact), (quick, fast) = (_decide(scorers, tests) for scorers in modes)
            times = [f"{slow:.2f}", f"{quick:.2f}", f"{slow / quick:.1f}"]
            shares = [f"{np.mean(same):.1%}" for same in (fast == exact, exact == truth, fast == truth)]
            yield ["clean" if snr is None else f"{snr} dB", *times, *shares]

    header = ["", "exact, s", "fast, s", "× faster", "same decision", "exact accuracy", "fast accuracy"]
    show(f"Fast mode: FULL on {len(trials):,} development trials", header, rows())


def _decide(scorers: list[Score], tests: list[tuple[int, Features]]) -> tuple[float, Integers]:
    def decision(test: tuple[int, Features]) -> int:
        fold, features = test
        return int(scorers[fold](features, np.ones((1, len(features.values), 1), np.float32)).argmax())

    thread_map(decision, tests[::50])  # packs each fold's models
    start = time.perf_counter()
    decisions = np.array(thread_map(decision, tests))
    return time.perf_counter() - start, decisions

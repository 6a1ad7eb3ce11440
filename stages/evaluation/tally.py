"""Reduce each score matrix, read once, to a few numbers for each test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.detection import TradeOff, trade_off
from sidlab.stages.evaluation.results import Outcome, Trials
from sidlab.stages.evaluation.statistics import Counts
from sidlab.stages.reporting.cells import Snr, cleanest_first, conditions
from sidlab.stages.types import Booleans, Floats, Integers

Run = tuple[str, int, Snr]  # a system, a seed and an SNR, with all its noises


@dataclass(frozen=True)
class Decisions:
    """What one outcome came to, for each test."""

    outcome: Outcome
    rank: Integers  # of the true speaker, from 1; a tie goes against them
    rival: Integers  # in an error, the column of the best other speaker
    best: Floats
    heard: dict[str, Booleans]  # each noise's tests


class Tally:
    def __init__(self, trials: Trials, outcomes: Sequence[Outcome], verify: bool = False) -> None:
        columns = {speaker: column for column, speaker in enumerate(trials.speakers)}
        self.trials = trials
        self.truth = np.array([columns.get(speaker, -1) for speaker in trials.spoken_by], int)
        self.enrolled: Booleans = self.truth >= 0
        if not outcomes or not self.enrolled.any():
            raise SidlabError("No test of an enrolled speaker was scored: give the protocol some tests.")
        self.talkers = sorted(set(trials.spoken_by))  # the order of every Counts, strangers included
        places = {speaker: place for place, speaker in enumerate(self.talkers)}
        self._talker = np.array([places[speaker] for speaker in trials.spoken_by])
        self.seeds = sorted({outcome.seed for outcome in outcomes})
        self.snrs = cleanest_first(outcome.snr for outcome in outcomes)
        self.conditions = conditions(self.snrs)

        grouped: dict[Run, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            grouped[outcome.system, outcome.seed, outcome.snr].append(outcome)
        self.runs: dict[Run, list[Decisions]] = {run: [] for run in grouped}
        self.verification: dict[Run, TradeOff] = {}
        for run, group in grouped.items():
            targets, impostors = [], []
            for outcome in group:
                scores = outcome.scores()
                self.runs[run].append(self._decide(outcome, scores))
                if verify:
                    is_target = self.truth[:, None] == np.arange(len(columns))
                    targets.append(scores[is_target])
                    impostors.append(scores[~is_target])
            if verify:
                self.verification[run] = trade_off(targets, impostors)

    def _decide(self, outcome: Outcome, scores: Floats) -> Decisions:
        own = np.where(self.enrolled, scores[np.arange(len(scores)), self.truth], np.float32(-np.inf))
        rank = np.count_nonzero(scores >= own[:, None], axis=1)
        rival = scores.argmax(axis=1)
        best = scores[np.arange(len(scores)), rival].astype(float)
        for test in np.flatnonzero((rival == self.truth) & (rank > 1)):
            rival[test] = np.flatnonzero(scores[test] == own[test])[1]
        noises = np.array(outcome.noises)
        heard = {noise: noises == noise for noise in sorted(set(outcome.noises))}
        return Decisions(outcome, rank, rival, best, heard)

    def decisions(self, system: str, snrs: Sequence[Snr], seed: int | None = None) -> list[Decisions]:
        seeds = self.seeds if seed is None else [seed]
        return [each for one in seeds for snr in snrs for each in self.runs.get((system, one, snr), ())]

    def counts(
        self,
        system: str,
        snrs: Sequence[Snr],
        seed: int | None = None,
        noise: str | None = None,
        among: Booleans | None = None,
    ) -> Counts:
        """Closed-set errors, pooled over whatever is not named."""
        tests = self.enrolled if among is None else self.enrolled & among
        return self.by_speaker(
            (tests if noise is None else tests & each.heard.get(noise, False), each.rank > 1)
            for each in self.decisions(system, snrs, seed)
        )

    def by_speaker(self, passes: Iterable[tuple[Booleans, Booleans]]) -> Counts:
        """Add up passes over the tests, each as (which tests count, which went wrong)."""
        trials, errors = np.zeros((2, len(self.truth)), int)
        for counted, wrong in passes:
            trials += counted
            errors += counted & wrong
        utterances = int(np.count_nonzero(trials))
        trials, errors = (np.bincount(self._talker, weights).astype(int) for weights in (trials, errors))
        return Counts(trials, errors, utterances)

"""Reduce each score matrix, read once, to a few numbers for each test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import Condition, cleanest_first
from sidlab.stages.evaluation.detection import TradeOff, trade_off
from sidlab.stages.evaluation.results import Outcome, Trials
from sidlab.stages.evaluation.statistics import Counts, average
from sidlab.stages.types import Booleans, Floats, Integers

Run = tuple[str, int, Condition]  # a system, a seed and a condition, with all its noises


@dataclass(frozen=True)
class Decisions:
    """What one outcome came to, for each test."""

    outcome: Outcome
    rank: Integers  # of the true speaker, from 1; a tie goes against them
    rival: Integers  # in an error, the column of the best other speaker
    best: Floats
    in_noise: dict[str, Booleans]  # each noise's tests


class Tally:
    def __init__(self, trials: Trials, outcomes: Sequence[Outcome], verify: bool = False) -> None:
        columns = {speaker: column for column, speaker in enumerate(trials.speakers)}
        self.trials = trials
        self.truth = np.array([columns.get(speaker, -1) for speaker in trials.spoken_by], int)
        self.enrolled: Booleans = self.truth >= 0
        if not outcomes or not self.enrolled.any():
            raise SidlabError("No test of an enrolled speaker was scored: give the protocol some tests.")
        self.test_speakers = sorted(set(trials.spoken_by))  # the order of every Counts, strangers included
        places = {speaker: place for place, speaker in enumerate(self.test_speakers)}
        self._speaker_of_test = np.array([places[speaker] for speaker in trials.spoken_by])
        self.seeds = sorted({outcome.seed for outcome in outcomes})

        grouped: dict[Run, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            grouped[outcome.system, outcome.seed, Condition(outcome.channel, outcome.snr)].append(outcome)
        self.conditions = cleanest_first(condition for _, _, condition in grouped)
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
        in_noise = {noise: noises == noise for noise in sorted(set(outcome.noises))}
        return Decisions(outcome, rank, rival, best, in_noise)

    def decisions(self, system: str, condition: Condition, seed: int | None = None) -> list[Decisions]:
        seeds = self.seeds if seed is None else [seed]
        return [each for one in seeds for each in self.runs.get((system, one, condition), ())]

    def counts(
        self,
        system: str,
        conditions: Sequence[Condition],
        seed: int | None = None,
        noise: str | None = None,
        among: Booleans | None = None,
    ) -> Counts:
        """Closed-set errors: the mean over the conditions, pooled over whatever else is not named."""
        tests = self.enrolled if among is None else self.enrolled & among

        def count(condition: Condition) -> Counts:
            return self.by_speaker(
                (tests if noise is None else tests & each.in_noise.get(noise, False), each.rank > 1)
                for each in self.decisions(system, condition, seed)
            )

        return average([count(condition) for condition in conditions])

    def by_speaker(self, outcomes: Iterable[tuple[Booleans, Booleans]]) -> Counts:
        """Add up outcomes, each as (which tests count, which went wrong)."""
        trials, errors = np.zeros((2, len(self.truth)), int)
        for counted, wrong in outcomes:
            trials += counted
            errors += counted & wrong
        utterances = int(np.count_nonzero(trials))
        trials, errors = (
            np.bincount(self._speaker_of_test, weights).astype(int) for weights in (trials, errors)
        )
        return Counts(trials, errors, utterances)

"""The report stage. Its entry holds the files of a result folder."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidlab.pipeline.steps.calibration import CalibrationTrials
from sidlab.pipeline.steps.corpus import CheckedCorpus
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.scoring import AnyScores, Combined, Scores
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.stages.evaluation.results import NO_CHANNEL, LearningCurve, Outcome, Results, Selection, Trials
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import split_table
from sidlab.stages.reporting.systems import caveats, mixture_count, selection
from sidlab.stages.scoring.calibration import Calibration
from sidlab.stages.system import AnySystem
from sidlab.stages.types import Arrays, Float32


@dataclass(frozen=True, eq=False)
class Entrant(Inputs):
    """One system with one seed, in every condition."""

    name: str
    system: AnySystem
    seed: int
    passes: tuple[AnyScores, ...]
    calibration_trials: CalibrationTrials | None


@dataclass(frozen=True, eq=False)
class Reported(Step):
    stage = "report"
    report: Report
    corpus: CheckedCorpus
    entrants: tuple[Entrant, ...]
    calibration: Calibration | None
    title: str
    split: str
    synthetic_speech: bool
    synthetic_noise: bool
    descriptions: Mapping[str, str]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        return "tables and plots"

    @property
    def trials(self) -> Trials:
        split = self.corpus.split
        tests = split.roles["test"]
        sexes = {one.speaker: one.sex for one in (*split.roles["enroll"], *tests)}
        return Trials(
            split.speakers, tuple(one.id for one in tests), tuple(one.speaker for one in tests), sexes
        )

    @property
    def synthetic(self) -> tuple[str, ...]:
        noisy = any(step.condition.snr is not None for step in self.entrants[0].passes)
        return ("speech",) * self.synthetic_speech + ("noise",) * (self.synthetic_noise and noisy)

    def compute(self, load: Load) -> Arrays:
        systems = {entrant.name: entrant.system for entrant in self.entrants}
        results = Results(
            self.title,
            self.synthetic,
            self.split,
            self.trials,
            tuple(systems),
            tuple(outcome for entrant in self.entrants for outcome in self._outcomes(entrant, load)),
            {name: count for name, system in systems.items() if (count := mixture_count(system))},
            self.descriptions,
            (*self.notes, *caveats(systems, self.corpus.split), *self._choices(load)),
            tuple(self._curves(load)),
            self._selection(load),
        )
        files = self.report(results) | {"split.csv": split_table(self.corpus.split).csv()}
        return {name: np.frombuffer(content, np.uint8) for name, content in files.items()}

    def _outcomes(self, entrant: Entrant, load: Load) -> Iterator[Outcome]:
        threshold = None
        if self.calibration and entrant.calibration_trials:
            threshold = self.calibration.threshold(
                load(entrant.calibration_trials), len(self.corpus.split.speakers)
            )
        for step in entrant.passes:
            condition, scores = step.condition, partial(_scores, step, load)
            fallback = load(step)["fallback"]
            yield Outcome(
                entrant.name,
                entrant.seed,
                condition.snr,
                condition.noises,
                scores,
                fallback,
                threshold,
                condition.channel,
            )

    def _choices(self, load: Load) -> Iterator[str]:
        for entrant in self.entrants:
            if isinstance(step := entrant.passes[0], Combined) and "chosen" in (
                fitted := step.settings(load)
            ):
                count = mixture_count(step.combination.members[chosen := int(fitted["chosen"])])
                choice = f"{count} mixtures" if count else f"member {chosen + 1}"
                yield f"For {entrant.name} with seed {entrant.seed}, validation chose {choice}."

    def _curves(self, load: Load) -> Iterator[LearningCurve]:
        for entrant in self.entrants:
            step = entrant.passes[0]
            if isinstance(step, Scores) and isinstance(step.trained, Refined):
                curve = step.trained.curve(load)
                if curve.keys() >= {"loss", "errors", "trials", "kept"}:
                    counts = int(curve["trials"]), int(curve["kept"])
                    yield LearningCurve(entrant.name, entrant.seed, curve["loss"], curve["errors"], *counts)

    def _selection(self, load: Load) -> Selection | None:
        noisy = [step.condition for step in self.entrants[0].passes if step.condition.snr is not None]
        if not noisy or not self.report.figures:
            return None
        condition = noisy[len(noisy) // 3]
        caption = f"{condition.speech.utterances[0].id} in {condition.noises[0]} at {condition.snr:g} dB"
        if condition.channel != NO_CHANNEL:
            caption += f", channel {condition.channel}"
        systems = {entrant.name: entrant.system for entrant in self.entrants}
        return selection(
            systems, lambda: condition.waveforms(load)(0)[0], condition.speech.rate, self.corpus.rate, caption
        )


def _scores(step: AnyScores, load: Load) -> Float32:
    return load(step)["scores"]

"""The report stage. Its entry holds the files of a result folder."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidlab.pipeline.identify.steps import Answers
from sidlab.pipeline.steps.corpus import CheckedCorpus
from sidlab.pipeline.steps.listed import ListedScores
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.scoring import AnyScores, Combined, Scores
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.stages.evaluation.results import NO_CHANNEL, LearningCurve, Outcome, Results, Selection, Trials
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.stored import split_table
from sidlab.stages.reporting.systems import caveats, mixture_count, selection
from sidlab.stages.system import AnySystem
from sidlab.stages.types import Arrays, Float32


@dataclass(frozen=True, eq=False)
class SystemRun(Inputs):
    """One system with one seed, in every condition."""

    name: str
    system: AnySystem
    seed: int
    scores: tuple[AnyScores | Answers | ListedScores, ...]


@dataclass(frozen=True, eq=False)
class Reported(Step):
    stage = "report"
    report: Report
    corpus: CheckedCorpus
    runs: tuple[SystemRun, ...]
    title: str
    split: str
    synthetic_speech: bool
    synthetic_noise: bool
    synthetic_channel: bool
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
        noisy = any(step.condition.snr is not None for step in self.runs[0].scores)
        kinds = {
            "speech": self.synthetic_speech,
            "noise": self.synthetic_noise and noisy,
            "channel": self.synthetic_channel,
        }
        return tuple(kind for kind, generated in kinds.items() if generated)

    def compute(self, load: Load) -> Arrays:
        systems = {run.name: run.system for run in self.runs}
        results = Results(
            self.title,
            self.synthetic,
            self.split,
            self.trials,
            tuple(systems),
            tuple(outcome for run in self.runs for outcome in self._outcomes(run, load)),
            {name: count for name, system in systems.items() if (count := mixture_count(system))},
            self.descriptions,
            (*self.notes, *caveats(systems, self.corpus.split), *self._choices(load)),
            tuple(self._curves(load)),
            self._selection(load),
        )
        files = self.report(results) | {"split.csv": split_table(self.corpus.split).csv()}
        return {name: np.frombuffer(content, np.uint8) for name, content in files.items()}

    def _outcomes(self, run: SystemRun, load: Load) -> Iterator[Outcome]:
        for step in run.scores:
            condition, scores = step.condition, partial(_scores, step, load)
            stored = load(step)
            yield Outcome(
                run.name,
                run.seed,
                condition.snr,
                condition.noises,
                scores,
                stored.get("fallback", np.zeros(0, bool)),
                stored.get("thresholds"),
                condition.channel,
            )

    def _choices(self, load: Load) -> Iterator[str]:
        for run in self.runs:
            if isinstance(step := run.scores[0], Combined) and "chosen" in (fitted := step.settings(load)):
                count = mixture_count(step.combination.members[chosen := int(fitted["chosen"])])
                choice = f"{count} mixtures" if count else f"member {chosen + 1}"
                yield f"For {run.name} with seed {run.seed}, validation chose {choice}."

    def _curves(self, load: Load) -> Iterator[LearningCurve]:
        for run in self.runs:
            step = run.scores[0]
            if isinstance(step, Scores) and isinstance(step.trained, Refined):
                curve = step.trained.curve(load)
                if curve.keys() >= {"loss", "errors", "trials", "kept"}:
                    counts = int(curve["trials"]), int(curve["kept"])
                    yield LearningCurve(run.name, run.seed, curve["loss"], curve["errors"], *counts)

    def _selection(self, load: Load) -> Selection | None:
        noisy = [step.condition for step in self.runs[0].scores if step.condition.snr is not None]
        if not noisy or not self.report.figures:
            return None
        condition = noisy[len(noisy) // 3]
        caption = f"{condition.speech.utterances[0].id} in {condition.noises[0]} at {condition.snr:g} dB"
        if condition.channel != NO_CHANNEL:
            caption += f", channel {condition.channel}"
        systems = {run.name: run.system for run in self.runs}
        return selection(
            systems, lambda: condition.waveforms(load)(0)[0], condition.speech.rate, self.corpus.rate, caption
        )


def _scores(step: AnyScores | Answers | ListedScores, load: Load) -> Float32:
    return load(step)["scores"]

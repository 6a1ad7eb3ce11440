"""An experiment's steps, worked out without computing any."""

from collections.abc import Sequence
from dataclasses import replace

from sidlab.pipeline.config.composition import compose
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.steps.corruption import Condition, NoisePlacement, Noises
from sidlab.pipeline.steps.graph import Graph, files_of
from sidlab.pipeline.steps.report import Entrant, Reported
from sidlab.pipeline.steps.runner import Runner
from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.steps.step import Step, with_needs
from sidlab.pipeline.store.digests import Digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.corruption.trimming import Trimmed
from sidlab.stages.scoring.trained import try_out


class Plan:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, store = experiment, Store()
        self._digests = Digests(store)
        self.runner = Runner(store, self._digests.require_unchanged)
        noise = experiment.noise
        clips = noise.source() if noise.snr else {}
        corpus = experiment.corpus()
        split = experiment.protocol(corpus)
        self.graph = graph = Graph(split, experiment.rate, self._digests)
        self._digests.learn(files_of(clips.values()))
        self._noises = Noises(clips, experiment.rate, self._digests)
        self._tests = (Graph(_trimmed(split), graph.rate, self._digests) if noise.trim else graph).speech[
            "test"
        ]
        self.conditions = {seed: self._conditions(seed) for seed in experiment.seeds}
        self.report = Reported(
            experiment.report,
            graph.checked(experiment.systems.values()),
            tuple(self._entrant(name, seed) for name in experiment.systems for seed in experiment.seeds),
            experiment.calibration if self.open_set else None,
            corpus.title,
            split.description,
            corpus.synthetic,
            getattr(noise.source, "synthetic", False),
            {
                name: str(node["description"])
                for name, node in experiment.config["system"].items()
                if node.get("description")
            },
            ("Each test was trimmed to start on speech.",) if noise.trim else (),
        )

    @classmethod
    def of(cls, overrides: Sequence[str]) -> "Plan":
        return cls(Experiment.of(resolve(compose(overrides), overrides)))

    @property
    def open_set(self) -> bool:
        return self.experiment.report.layout == "open_set"

    @property
    def data_hash(self) -> str:
        return fingerprint(
            [{role: each.data_hash for role, each in self.graph.speech.items()}, self._noises.data_hash]
        )

    def stages(self) -> dict[str, list[Step]]:
        steps = with_needs([self.report])
        return {stage: [step for step in steps if step.stage == stage] for stage in STAGES}

    def make(self, steps: Sequence[Step]) -> None:
        """Bad settings and bad audio are refused before any training."""
        if not all(self.runner.store.holds(step.key) for step in steps):
            try_out(self.experiment.systems, self.experiment.rate)
            if not self.report.synthetic_noise:
                _ = self._noises.samples  # reading them checks them
            self.runner.make([self.report.corpus])
            self.runner.make(steps)

    def _conditions(self, seed: int) -> list[Condition]:
        noise = self.experiment.noise
        mixing = replace(noise, source=dict, snr=(), schedule="rotate", trim=False)  # all that a recipe reads
        placement = NoisePlacement(self._tests, self._noises, mixing, seed)
        names = self._noises.clips if noise.schedule == "grid" else [None]
        snrs = sorted(set(noise.snr), reverse=True)
        noisy = [Condition(self._tests, placement, snr, name) for snr in snrs for name in names]
        return [Condition(self._tests), *noisy]

    def _entrant(self, name: str, seed: int) -> Entrant:
        system = self.experiment.systems[name]
        passes = tuple(self.graph.scores(system, seed, condition) for condition in self.conditions[seed])
        calibration_trials = self.graph.calibration_trials(system, seed) if self.open_set else None
        return Entrant(name, system, seed, passes, calibration_trials)


def _trimmed(split: Split) -> Split:
    tests = tuple(replace(one, audio=Trimmed(one.audio)) for one in split.roles["test"])
    return replace(split, roles={**split.roles, "test": tests})

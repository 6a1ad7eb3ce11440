"""An experiment's steps, worked out without computing any."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sidlab.pipeline.config.composition import compose
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.identify.steps import Answers, TrainedGallery
from sidlab.pipeline.identify.training import Training
from sidlab.pipeline.runs.conditions import Conditions
from sidlab.pipeline.steps.corpus import split_without_leaks
from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.pauses import ReportedWithPauses
from sidlab.pipeline.steps.report import Reported, SystemRun
from sidlab.pipeline.steps.runner import Runner
from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.stages import STAGES
from sidlab.pipeline.steps.step import Step, with_needs
from sidlab.pipeline.steps.trial_graph import TrialGraph
from sidlab.pipeline.steps.trial_report import ReportedTrials
from sidlab.pipeline.store.digests import Digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.corpora.manifest import Corpus
from sidlab.stages.corpora.trials import TrialList
from sidlab.stages.corruption.trimming import Trimmed
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.independence import needs_background
from sidlab.stages.runtime.problems import some_of
from sidlab.stages.scoring.trained import try_out


class Plan:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, store = experiment, Store()
        self._digests = Digests(store)
        self.runner = Runner(store, self._digests.require_unchanged)
        noise = experiment.noise
        clips = noise.source() if noise.snr else {}
        corpus = experiment.corpus()
        self.graph = graph = self._graph(corpus)
        split, systems = graph.split, experiment.systems.values()
        tests = graph.speech["test"]
        if noise.trim:
            trimmed = [replace(one, audio=Trimmed(one.audio)) for one in tests.utterances]
            tests = Speech(trimmed, tests.rate, self._digests)
        self._conditions = Conditions(experiment, tests, clips, corpus.synthetic, self._digests)
        self.conditions = {seed: self._conditions.of(seed) for seed in experiment.seeds}
        pauses = experiment.pauses
        reported: Callable[..., Reported] = (
            partial(ReportedWithPauses, tests=tests, pauses=pauses) if pauses else Reported
        )
        if isinstance(graph, TrialGraph):
            reported = partial(ReportedTrials, listed=graph.listed)
        self.report: Reported = reported(
            experiment.report,
            graph.checked(systems),
            tuple(self._run(name, seed) for name in experiment.systems for seed in experiment.seeds),
            corpus.title,
            split.description,
            corpus.synthetic,
            getattr(noise.source, "synthetic", False),
            self._conditions.has_generated_responses,
            {
                name: str(node["description"])
                for name, node in experiment.config["system"].items()
                if node.get("description")
            },
            tuple(self._conditions.notes()),
        )

    @classmethod
    def of(cls, overrides: Sequence[str]) -> "Plan":
        return cls(Experiment.of(resolve(compose(overrides), overrides)))

    @property
    def open_set(self) -> bool:
        return self.experiment.report.layout == "open_set" and not isinstance(self.graph, TrialGraph)

    @property
    def data_hash(self) -> str:
        speech = {role: each.data_hash for role, each in self.graph.speech.items()}
        return fingerprint([speech, *self._conditions.data_hashes])

    def stages(self) -> dict[str, list[Step]]:
        steps = with_needs([self.report])
        return {stage: [step for step in steps if step.stage == stage] for stage in STAGES}

    def make(self, steps: Sequence[Step]) -> None:
        """Bad settings and bad audio are refused before any training."""
        if not all(self.runner.store.holds(step.key) for step in steps):
            try_out(self.experiment.systems, self.experiment.rate)
            placements = {each.placement for own in self.conditions.values() for each in own}
            unplaced = any(step and not self.runner.store.holds(step.key) for step in placements)
            if unplaced and not self.report.synthetic_noise:
                self._conditions.noises.check()
            self.runner.systems = self._systems_by_step()
            self.runner.make([self.report.corpus])
            self.runner.make(step for step in with_needs(steps) if step.stage == "corruption")
            self.runner.make(steps)

    def _graph(self, corpus: Corpus) -> Graph:
        experiment, protocol = self.experiment, self.experiment.protocol
        settings = experiment.rate, self._digests, experiment.systems.values(), experiment.corpus_rate
        if not isinstance(protocol, TrialList):
            split = split_without_leaks(
                protocol,
                corpus,
                lambda each: Graph(each, experiment.rate, self._digests).speech,
                self.runner.load,
            )
            return Graph(split, *settings)
        needing = [name for name, system in experiment.systems.items() if needs_background(system)]
        listed = protocol(corpus, with_background=bool(needing))
        if needing and not listed.roles["background"]:
            raise SidlabError(
                f"Background speech is needed by {some_of(needing)}, but every speaker is in the trial list, "
                "and nothing may be trained on those. Set protocol.background to a corpus of other speakers, "
                "add unlisted speakers to this one, or run CAMPP, which needs none."
            )
        return TrialGraph(listed, *settings)

    def _systems_by_step(self) -> dict[str, list[str]]:
        systems = defaultdict(list)
        for run in self.report.runs:
            for step in with_needs(run.scores):
                systems[step.key].append(run.name)
        return systems

    def _run(self, name: str, seed: int) -> SystemRun:
        system = self.experiment.systems[name]
        if isinstance(self.graph, TrialGraph):
            listed = (self.graph.listed_scores(system, seed, each) for each in self.conditions[seed])
            return SystemRun(name, system, seed, tuple(listed))
        if self.open_set:
            settings = self.experiment.rate, seed, self.experiment.calibration, self.experiment.corpus_rate
            gallery = TrainedGallery.of(Training(name, system, *settings), self.graph)
            return SystemRun(
                name, system, seed, tuple(Answers(gallery, each) for each in self.conditions[seed])
            )
        scores = tuple(self.graph.scores(system, seed, condition) for condition in self.conditions[seed])
        return SystemRun(name, system, seed, scores)

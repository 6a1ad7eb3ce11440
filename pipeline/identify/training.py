"""From speech to a roster, through the steps that experiments use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from sidlab.pipeline.config.composition import compose, quoted
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.identify.sounds import Sounds, split_of, utterances_of
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.graph import Graph, files_of
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.runner import Runner
from sidlab.pipeline.store.digests import Digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.manifest import Split, Utterance
from sidlab.stages.corpora.pieces import pieces
from sidlab.stages.errors import SidlabError
from sidlab.stages.roster import Member, Roster, speaker_name
from sidlab.stages.scoring.calibration import FEWEST_SPEAKERS, hold_out
from sidlab.stages.scoring.combination import Normalised
from sidlab.stages.scoring.panel import try_out
from sidlab.stages.system import AnySystem, System, combinations, highest_hz, leaves

Source = str | PathLike[str] | Mapping[str, Sounds]

DEFAULT_SYSTEM = "ROBUST"


def train(source: Source, overrides: Sequence[str], rate: int | None) -> Roster:
    experiment = Experiment.of(resolve(compose([f"systems={DEFAULT_SYSTEM}", *_corpus(source), *overrides])))
    _, system = experiment.only_system()
    try_out(experiment.systems, experiment.rate)
    if isinstance(source, Mapping):
        spoken = [one for name, sounds in source.items() for one in utterances_of(str(name), sounds, rate)]
    else:
        spoken = list(experiment.corpus().utterances)
    whole = split_of([replace(one, speaker=speaker_name(one.speaker)) for one in spoken])
    if len(whole.speakers) < 2:
        raise SidlabError(f"Training needs at least 2 speakers, and found {len(whole.speakers)}. Add more.")
    seconds = check(whole, experiment.rate, highest_hz(system, experiment.rate))

    # People's voices should not linger in a cache, and the model file is all that is needed later.
    with TemporaryDirectory(prefix="sidlab-") as folder:
        digests = Digests(store := Store(Path(folder)))
        enrolled = _distinct(whole.roles["enroll"], digests)
        split = replace(whole, roles={**whole.roles, "enroll": pieces(enrolled, seconds, experiment.rate)})
        graph = Graph(_with_roles_for(system, split), experiment.rate, digests)
        return _roster(
            experiment, graph, Runner(store, digests.require_unchanged), _totals(enrolled, seconds)
        )


def from_experiment(overrides: Sequence[str]) -> Roster:
    """The very models that the experiment tests."""
    plan = Plan.of(overrides)
    plan.experiment.only_system()
    for speaker in plan.graph.split.speakers:
        speaker_name(speaker)
    plan.make([plan.report.corpus])
    checked = plan.runner.load(plan.report.corpus)
    seconds = dict(zip(checked["utterances"].tolist(), checked["seconds"].tolist(), strict=True))
    return _roster(
        plan.experiment, plan.graph, plan.runner, _totals(plan.graph.split.roles["enroll"], seconds)
    )


def _corpus(source: Source) -> list[str]:
    if isinstance(source, Mapping):
        return []
    path = Path(source).expanduser()
    if not path.exists():
        raise SidlabError(f"{path} does not exist. Name a folder with a folder for each speaker, or a CSV.")
    return [f"corpus={'folder' if path.is_dir() else 'csv'}", f"corpus.path={quoted(str(path))}"]


def _distinct(utterances: Sequence[Utterance], digests: Digests) -> list[Utterance]:
    """A copy of a held-out recording would flatter the estimate."""
    digests.learn(files_of(one.audio for one in utterances))
    first: dict[str, Utterance] = {}
    for one in utterances:
        twin = first.setdefault(fingerprint(one.audio.identity(digests)), one)
        if twin.speaker != one.speaker:
            raise SidlabError(f"{twin.audio} and {one.audio} are one recording of two speakers. Remove one.")
    return list(first.values())


def _with_roles_for(system: AnySystem, split: Split) -> Split:
    """Fill the roles that the user left empty from the enrolment speech."""
    roles = dict(split.roles)
    validated = any(leaf.refinement for leaf in leaves(system)) or any(
        each.fitted_on == "validate" for each in combinations(system)
    )
    if validated and not roles["validate"]:
        held = hold_out(split).roles
        roles |= {"enroll": held["enroll"], "validate": held["test"]}
    roles["refine"] = roles["enroll"] + roles["refine"]
    # Without the held-out speech, so that the calibrated system and the saved one share a background model.
    roles["background"] = roles["background"] or hold_out(replace(split, roles=roles)).roles["enroll"]
    return replace(split, roles=roles)


def _totals(utterances: Sequence[Utterance], seconds: Mapping[str, float]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for one in utterances:
        totals[one.speaker] = totals.get(one.speaker, 0) + seconds[one.id]
    return totals


def _roster(experiment: Experiment, graph: Graph, runner: Runner, seconds: Mapping[str, float]) -> Roster:
    (name, system), (seed,) = experiment.only_system(), experiment.seeds
    if not isinstance(system, Normalised) and len(seconds) >= FEWEST_SPEAKERS:
        system = Normalised(system, "t")  # one threshold then serves any recording; no ranking changes

    def member(leaf: System) -> Member:
        step = graph.trained(leaf, seed)
        speakers = step.models(runner.load) if isinstance(step, Refined) else runner.load(step)
        return Member(step.background(runner.load), speakers)

    fits = [graph.fitted(each, seed) for each in combinations(system)]
    return Roster(
        name,
        system,
        experiment.rate,
        seed,
        {speaker: seconds[speaker] for speaker in graph.split.speakers},
        tuple(map(member, leaves(system))),
        tuple(runner.load(fit) if fit else {} for fit in fits),
        experiment.calibration,
        runner.load(graph.rehearsal(system, seed)),
    )

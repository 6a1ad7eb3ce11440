"""From speech to a gallery, through the steps that experiments use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress, groupby, islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sidlab.pipeline.config.composition import Overrides, compose, listed, quoted, top_key
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.identify.sounds import Sounds, split_of, utterances_of
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.runner import Runner
from sidlab.pipeline.store.digests import Digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.audio.files import AUDIO_SUFFIXES
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.corpora.segmentation import Cut, cut
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.enrolment import enroll_each, features_of
from sidlab.stages.gallery.gallery import Gallery, Member, speaker_name
from sidlab.stages.scoring.calibration import FEWEST_SPEAKERS, hold_out
from sidlab.stages.scoring.combination import Normalised
from sidlab.stages.scoring.trained import try_out
from sidlab.stages.system import AnySystem, System, combinations, highest_hz, leaves

Source = str | PathLike[str] | Mapping[str, Sounds]

DEFAULT_SYSTEM = "ROBUST"


def train(source: Source, overrides: Overrides, rate: int | None) -> Gallery:
    overrides = [f"systems={DEFAULT_SYSTEM}", *_corpus(source), *listed(overrides)]
    if unused := [each for each in overrides if top_key(each) in ("protocol", "noise", "report", "output")]:
        raise SidlabError(f"{unused[0]} is for experiments, and training would ignore it. Leave it out.")
    experiment = Experiment.of(resolve(compose(overrides), overrides))
    _, system = experiment.only_system()
    try_out(experiment.systems, experiment.rate)
    if isinstance(source, Mapping):
        spoken = [one for name, sounds in source.items() for one in utterances_of(str(name), sounds, rate)]
    else:
        spoken = list(experiment.corpus().utterances)
    whole = split_of([replace(one, speaker=speaker_name(one.speaker)) for one in spoken])
    if len(whole.speakers) < 2:
        raise SidlabError(f"Training needs at least 2 speakers, and found {len(whole.speakers)}. Add more.")
    check(whole, experiment.rate, highest_hz(system, experiment.rate))
    split, enrolled = _in_pieces(whole, experiment.rate)

    # People's voices should not linger in a cache, and the model file is all that is needed later.
    with TemporaryDirectory(prefix="sidlab-") as folder:
        digests = Digests(store := Store(Path(folder)))
        graph = Graph(_with_roles_for(system, split), experiment.rate, digests, corpus_rate=experiment.rate)
        return _gallery(experiment, graph, Runner(store, digests.require_unchanged), enrolled)


def from_experiment(overrides: Overrides) -> Gallery:
    """The very models that the experiment tests."""
    plan = Plan.of(listed(overrides))
    plan.experiment.only_system()
    speakers = plan.graph.split.speakers
    if len(set(map(speaker_name, speakers))) < len(speakers):
        raise SidlabError("Two speakers' names differ only in spaces or in Unicode form. Rename one.")
    plan.make([plan.report.corpus])
    return _gallery(
        plan.experiment, plan.graph, plan.runner, cut(plan.graph.split.roles["enroll"], plan.graph.rate)
    )


def _corpus(source: Source) -> list[str]:
    if isinstance(source, Mapping):
        return []
    path = Path(source).expanduser() if isinstance(source, str | PathLike) else None
    if path is None or not path.exists() or path.suffix.lower() in AUDIO_SUFFIXES:
        raise SidlabError(
            f"Cannot train on {source}. Name a folder with a folder for each speaker, or a CSV."
        )
    kind = "kaldi" if (path / "wav.scp").exists() else "folder" if path.is_dir() else "csv"
    return [f"corpus={kind}", f"corpus.path={quoted(str(path))}"]


def _in_pieces(whole: Split, rate: int) -> tuple[Split, list[Cut]]:
    """A recording has the same pieces in every role, so that a held-out one leaves them all."""
    cuts = iter(cut([one for dealt in whole.roles.values() for one in dealt], rate))
    by_role = {role: list(islice(cuts, len(dealt))) for role, dealt in whole.roles.items()}
    roles = {
        role: tuple({one.id: one for each in own for one in each.pieces}.values())
        for role, own in by_role.items()
    }
    return replace(whole, roles=roles), by_role["enroll"]


def _with_roles_for(system: AnySystem, split: Split) -> Split:
    """Fill the roles that the user left empty from the enrolment speech."""
    roles = dict(split.roles)
    validated = any(leaf.refinement for leaf in leaves(system)) or any(
        each.fitted_on == "validate" for each in combinations(system)
    )
    if validated and not roles["validate"]:
        held = hold_out(split).roles
        roles |= {"enroll": held["enroll"], "validate": held["test"]}
    roles["refine"] = tuple(dict.fromkeys(roles["enroll"] + roles["refine"]))
    # Without the held-out speech, so that the calibrated system and the saved one share a background model.
    roles["background"] = roles["background"] or hold_out(replace(split, roles=roles)).roles["enroll"]
    return replace(split, roles=roles)


def _gallery(experiment: Experiment, graph: Graph, runner: Runner, enrolled: Sequence[Cut]) -> Gallery:
    (name, system), (seed,) = experiment.only_system(), experiment.seeds
    speakers = set(graph.split.speakers)
    heard = {
        speaker_name(speaker): {each.sound: each.seconds for each in own if each.pieces}
        for speaker, own in groupby(enrolled, lambda each: each.whole.speaker)
        if speaker in speakers
    }
    if not isinstance(system, Normalised) and len(heard) >= FEWEST_SPEAKERS:
        system = Normalised(system, "t")  # one threshold then serves any recording; no ranking changes

    fits = [graph.fitted(each, seed) for each in combinations(system)]
    return Gallery(
        name,
        system,
        experiment.rate,
        seed,
        heard,
        tuple(_member(leaf, seed, graph, runner) for leaf in leaves(system)),
        tuple(runner.load(fit) if fit else {} for fit in fits),
        experiment.calibration,
        runner.load(graph.calibration_trials(system, seed)),
    )


def _member(leaf: System, seed: int, graph: Graph, runner: Runner) -> Member:
    step, rehearsed = graph.models(leaf, seed), graph.held_out.models(leaf, seed)
    ubm = step.background(runner.load)
    if isinstance(step, Refined) or isinstance(rehearsed, Refined):
        return Member(ubm, step.models(runner.load))
    step, rehearsed = step.enrolment, rehearsed.enrolment
    adds_up = leaf.model.additive and leaf.enroll_roles == ("enroll",)
    if runner.store.holds(step.key) or not adds_up or fingerprint(step.ubm) != fingerprint(rehearsed.ubm):
        return Member(ubm, runner.load(step))
    # The calibration_trials enrols all but the held-out speech, so only that is left to add.
    rest, speakers = graph.held_out.split.roles["test"], runner.load(rehearsed)
    utterances = [features_of(one, leaf.front_end, leaf.augmentation, graph.rate, seed) for one in rest]
    tested = np.isin(step.speakers, [one.speaker for one in rest])
    for name, rows in enroll_each(
        leaf.model, ubm, utterances, list(compress(step.speakers, tested)), seed
    ).items():
        speakers[name][tested] += rows
    return Member(ubm, speakers)

"""From the arguments of `sidlab train` and `sidlab save` to a gallery."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sidlab.pipeline.config.composition import Overrides, compose, listed, quoted, top_key
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.resolution import resolve
from sidlab.pipeline.identify.assembly import enrolled_roles
from sidlab.pipeline.identify.sounds import Sounds, split_of, utterances_of
from sidlab.pipeline.identify.training import Training
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.audio.files import AUDIO_SUFFIXES
from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.readers.choice import corpus_kind
from sidlab.stages.corpora.trials import TrialList
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.gallery import Gallery, gallery_name
from sidlab.stages.runtime.downloads import fetched
from sidlab.stages.runtime.progress import say
from sidlab.stages.scoring.trained import try_out
from sidlab.stages.system import highest_hz

Source = str | PathLike[str] | Mapping[str, Sounds]

_FOR_EXPERIMENTS = ("protocol", "noise", "channel", "report", "output")


def train(source: Source, overrides: Overrides, rate: int | None) -> Gallery:
    given = listed(overrides)
    if unused := [each for each in given if top_key(each) in _FOR_EXPERIMENTS]:
        raise SidlabError(f"{unused[0]} is for experiments, and training would ignore it. Leave it out.")
    overrides = [*_corpus(source), *_default_system(given), *given]
    experiment = Experiment.of(resolve(compose(overrides), overrides))
    training = _training(experiment)
    try_out(experiment.systems, experiment.rate)
    if isinstance(source, Mapping):
        spoken = [one for name, sounds in source.items() for one in utterances_of(str(name), sounds, rate)]
    else:
        spoken = list(experiment.corpus().utterances)
    whole = split_of([replace(one, speaker=gallery_name(one.speaker)) for one in spoken])
    if len(whole.speakers) < 2:
        raise SidlabError(
            f"Training needs at least 2 speakers, and found {len(whole.speakers)}. With one, nothing shows "
            "how other voices differ. Add speakers: 3 or more let it reject strangers."
        )
    for role, number in Counter(one.role for one in spoken).items():
        if role not in (None, "background", *enrolled_roles(training.system)):
            say(f"{number:,} recordings have the role {role}, so they are not enrolled.")
    check(whole, experiment.rate, highest_hz(training.system, experiment.rate), allow_no_sound=True)
    return training.on_recordings(whole)


def from_experiment(overrides: Overrides) -> Gallery:
    plan = Plan.of(listed(overrides))
    if isinstance(plan.experiment.protocol, TrialList):
        raise SidlabError(
            "A trial list has pairs, and no speakers to save. Use sidlab train, or another protocol."
        )
    training = _training(plan.experiment)
    plan.make([plan.report.corpus])
    return training.as_in(plan.graph, plan.runner.load)


def _training(experiment: Experiment) -> Training:
    (name, system), [seed] = experiment.only_system(), experiment.seeds
    return Training(name, system, experiment.rate, seed, experiment.calibration, experiment.corpus_rate)


def _default_system(overrides: list[str]) -> list[str]:
    keys = [each.lstrip("+~").partition("=")[0] for each in overrides]
    if "system" in keys or "systems" in keys:
        return []
    if any(key.startswith("system.ROBUST.") for key in keys):
        return ["systems=ROBUST"]
    try:
        if not any(key.endswith("extractor.path") for key in keys):
            fetched("campplus")
    except SidlabError as error:
        say(
            f"{error}\nTraining ROBUST in place of NEURAL, which needs that network. It makes several times "
            "as many errors on another day or over the telephone, and turns more known speakers away."
        )
        return ["systems=ROBUST"]
    return ["systems=NEURAL"]


def _corpus(source: Source) -> list[str]:
    if isinstance(source, Mapping):
        return []
    path = Path(source).expanduser() if isinstance(source, str | PathLike) else None
    if path is None or not path.exists() or path.suffix.lower() in AUDIO_SUFFIXES:
        raise SidlabError(
            f"Cannot train on {source}. Name a folder with a folder for each speaker, or a CSV."
        )
    return [f"corpus={corpus_kind(path)}", f"corpus.path={quoted(str(path))}"]

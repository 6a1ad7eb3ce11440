"""From a graph's trained steps to a calibrated gallery, with an estimate of how it will do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sidlab.pipeline.steps.graph import Graph
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.step import Load
from sidlab.stages.corpora.manifest import Role, Split, Utterance
from sidlab.stages.embeddings.labels import selected
from sidlab.stages.gallery import cohort, held_out
from sidlab.stages.gallery.calibrating import calibrated, impostor_trials
from sidlab.stages.gallery.gallery import Gallery, gallery_name
from sidlab.stages.gallery.members import Member, ModelMember, NewSpeech, VectorMember
from sidlab.stages.gallery.selection import SpeechSelection
from sidlab.stages.scoring.calibration import Calibration, ImpostorTrials
from sidlab.stages.system import AnySystem, EmbeddingSystem, Leaf, System, combinations, leaves

Sources = Mapping[str, tuple[str, float]]  # by utterance id: its recording's name, and its seconds

# A background model of more speakers than this hardly tells their voices from strangers'.
_MOST_RETRAINED = 100


@dataclass(frozen=True)
class Assembly:
    name: str
    system: AnySystem
    seed: int
    calibration: Calibration
    graph: Graph
    load: Load
    sources: Sources
    selection: SpeechSelection

    def gallery(self) -> Gallery:
        """A first training without some speech gives the estimate, and the second reuses what it can."""
        split = self.graph.split
        sessions = held_out.last_sessions(split)
        held = sessions or held_out.fifth(split)
        reduced = self.graph.within(held_out.without(split, held))
        first = replace(self._trained(reduced), impostors=self._impostors_of_retrained_folds())
        if not first.impostors:
            first = replace(first, cohort=self._cohort(first, reduced.split.roles["enroll"]))
        trials = held_out.trials(calibrated(first), held, bool(sessions))

        members = [self._with_held_out(member, held) for member in first.members]
        whole = replace(self._trained(self.graph, members), impostors=first.impostors, held_out=trials)
        if not first.impostors and all(map(_share_inputs, first.members, members)):
            return calibrated(replace(whole, cohort=self._cohort(first, held)))
        return calibrated(replace(whole, cohort=self._cohort(whole, split.roles["enroll"])))

    def _impostors_of_retrained_folds(self) -> ImpostorTrials | None:
        """A background model knows its own few voices better than a stranger's, so it trains without them."""
        split, speakers = self.graph.split, self.graph.split.speakers
        roles = {role for leaf in leaves(self.system) if leaf.ubm or _learns(leaf) for role in leaf.ubm_roles}
        known = {one.speaker for role in roles for one in split.roles[role]}
        if not known.intersection(speakers) or len(known) > _MOST_RETRAINED or len(speakers) < 3:
            return None
        folds, found = min(len(speakers), 4) if len(speakers) <= 30 else 2, []
        for fold in range(folds):
            leaving = set(speakers[fold::folds])
            strangers = [one for own in split.roles.values() for one in own if one.speaker in leaving]
            gallery = self._trained(self.graph.within(held_out.without(split, strangers)))
            speech = self._cohort(gallery, [one for one in split.roles["enroll"] if one.speaker in leaving])
            found.append(
                impostor_trials(gallery, speech, np.array([name not in leaving for name in speakers]))
            )
        return ImpostorTrials.joined(found)

    def _trained(self, graph: Graph, members: Sequence[Member] = ()) -> Gallery:
        fits = [graph.fitted(each, self.seed) for each in combinations(self.system)]
        return Gallery(
            self.name,
            self.system,
            graph.corpus_rate,
            self.selection,
            self._recordings(graph.split),
            tuple(members or (self._member(leaf, graph) for leaf in leaves(self.system))),
            tuple(self.load(fit) if fit else {} for fit in fits),
            self.calibration,
        )

    def _member(self, leaf: Leaf, graph: Graph) -> Member:
        rate, speakers, load = leaf.rate or graph.rate, graph.split.speakers, self.load
        if isinstance(leaf, System):
            step = graph.models(leaf, self.seed)
            enrolments = {} if isinstance(step, Refined) else load(step.enrolment)
            ubm = step.background(load)
            return ModelMember(leaf, rate, self.seed, len(speakers), ubm, enrolments, step.models(load))
        fit = graph.back_end(leaf, self.seed)
        spoken, enrolment = fit.enrolment.utterances(speakers), fit.enrolment.embeddings(load, speakers)
        recordings = np.array([self.sources[one.id][0] for one in spoken])[enrolment.utterances]
        clips, background = {one.audio for one in spoken}, fit.background.embeddings(load)
        enrolled = np.array([one.audio in clips for one in fit.background.utterances()], bool)
        others = selected(background, ~enrolled[background.utterances])
        extractor = load(graph.extractor(leaf, self.seed))
        return VectorMember(
            leaf, rate, self.seed, extractor, enrolment, recordings, others, bool(enrolled.any())
        ).fit()

    def _with_held_out(self, first: Member, held: Sequence[Utterance]) -> Member:
        """A store gives new arrays at each load, so a saved experiment's models are always its own."""
        if isinstance(first, ModelMember) and first.enrolments and first.system.enroll_roles == ("enroll",):
            ubm = self.graph.models(first.system, self.seed).background(self.load)
            if first.system.model.additive and ubm is first.ubm:
                return first.with_speech(self._new(held))
        return self._member(first.system, self.graph)

    def _cohort(self, gallery: Gallery, utterances: Sequence[Utterance]) -> cohort.Cohort:
        return cohort.with_speech(gallery.cohort, self._new(utterances), gallery.members)

    def _new(self, utterances: Sequence[Utterance]) -> NewSpeech:
        recordings = [self.sources[one.id][0] for one in utterances]
        return NewSpeech(utterances, recordings, self.graph.split.speakers, self.graph.corpus_rate)

    def _recordings(self, split: Split) -> dict[str, dict[str, float]]:
        recordings: dict[str, dict[str, float]] = {speaker: {} for speaker in split.speakers}
        for one in {
            one.audio: one for role in enrolled_roles(self.system) for one in split.roles[role]
        }.values():
            if (own := recordings.get(one.speaker)) is not None:
                name, seconds = self.sources[one.id]
                own[name] = own.get(name, 0) + seconds
        return {gallery_name(speaker): own for speaker, own in recordings.items()}


def enrolled_roles(system: AnySystem) -> list[Role]:
    """The speech that the speakers' models are made of."""
    roles: list[Role] = ["enroll"]
    for leaf in leaves(system):
        roles += leaf.enroll_roles
        if isinstance(leaf, System) and leaf.refinement:
            roles += leaf.refine_roles
    return list(dict.fromkeys(roles))


def _learns(leaf: Leaf) -> bool:
    return isinstance(leaf, EmbeddingSystem) and hasattr(leaf.extractor, "fit")


def _share_inputs(first: Member, second: Member) -> bool:
    return getattr(first, "extractor", None) is getattr(second, "extractor", None)

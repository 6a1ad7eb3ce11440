"""From a split to a gallery, through the steps that experiments use."""

from dataclasses import dataclass, replace
from itertools import islice

from sidlab.pipeline.identify.assembly import Assembly, Sources, enrolled_roles
from sidlab.pipeline.steps.graph import Graph, corpus_rate_of
from sidlab.pipeline.steps.step import Load, Step
from sidlab.stages.corpora.manifest import Split, Utterance
from sidlab.stages.corpora.segmentation import cut, recording_name
from sidlab.stages.gallery import held_out
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.gallery.selection import SpeechSelection, selected_pieces
from sidlab.stages.runtime.parallel import single_threaded_blas, thread_map
from sidlab.stages.runtime.progress import say
from sidlab.stages.scoring.calibration import Calibration
from sidlab.stages.system import AnySystem, System, combinations, leaves
from sidlab.stages.types import Arrays

_MOST_UNSEEN = 0.25  # the share of the speech that a background model may go without


@dataclass(frozen=True)
class Training:
    name: str
    system: AnySystem
    rate: int  # of the leaves that state none
    seed: int
    calibration: Calibration
    corpus_rate: int | None = None

    def on_recordings(self, whole: Split) -> Gallery:
        """As `sidlab train` does it. Nothing goes to a store, where people's voices would linger."""
        widest = max(leaf.rate or self.rate for leaf in leaves(self.system))
        rate = min(
            widest, self.corpus_rate or corpus_rate_of(whole.roles["enroll"], self.rate, [self.system])
        )
        # A reliability mask estimates the noise from the pauses.
        masked = any(isinstance(leaf, System) and leaf.reliability for leaf in leaves(self.system))
        selection = SpeechSelection(pause_seconds=1 if masked else 0)
        split, sources = _in_pieces(whole, rate, selection)
        split = self._with_validation(split)
        held = held_out.last_sessions(split) or held_out.fifth(split)
        if not split.roles["background"]:
            # Without the held-out speech, the first training and the second share a background model.
            few = len(held) <= _MOST_UNSEEN * len(split.roles["enroll"])
            background = (held_out.without(split, held) if few else split).roles["enroll"]
            split = replace(split, roles={**split.roles, "background": background})
        graph = Graph(split, self.rate, None, corpus_rate=rate)
        return self._gallery(graph, _InMemory(self.name), sources, selection)

    def as_in(self, graph: Graph, load: Load) -> Gallery:
        """The very models that an experiment tests, which were trained on whole utterances."""
        spoken = [one for role in enrolled_roles(self.system) for one in graph.split.roles[role]]

        def source(one: Utterance) -> tuple[str, float]:
            samples = one.audio.read(graph.corpus_rate)
            return recording_name(samples), len(samples) / graph.corpus_rate

        sources = {one.id: each for one, each in zip(spoken, thread_map(source, spoken), strict=True)}
        return self._gallery(graph, load, sources, SpeechSelection(1, levelled=False))

    def _gallery(self, graph: Graph, load: Load, sources: Sources, selection: SpeechSelection) -> Gallery:
        with single_threaded_blas():
            return Assembly(
                self.name, self.system, self.seed, self.calibration, graph, load, sources, selection
            ).gallery()

    def _with_validation(self, split: Split) -> Split:
        refined = any(isinstance(leaf, System) and leaf.refinement for leaf in leaves(self.system))
        chosen = any(each.fitted_on == "validate" for each in combinations(self.system))
        if (refined or chosen) and not split.roles["validate"]:
            held = held_out.fifth(split)
            split = replace(split, roles={**held_out.without(split, held).roles, "validate": tuple(held)})
        refine = tuple({one.id: one for one in split.roles["enroll"] + split.roles["refine"]}.values())
        return replace(split, roles={**split.roles, "refine": refine})


class _InMemory:
    """Computes each step once, as a runner does, with no store."""

    def __init__(self, system: str) -> None:
        self._system, self._done = system, dict[str, Arrays]()

    def __call__(self, step: Step) -> Arrays:
        if step.key not in self._done:
            [self._done[step.key]] = type(step).compute_together([step], self)
            say(f"{self._system}: computed {step}")
        return self._done[step.key]


def _in_pieces(whole: Split, rate: int, selection: SpeechSelection) -> tuple[Split, Sources]:
    """A recording has the same pieces in every role, so that a held-out one leaves them all."""
    cuts = cut([one for spoken in whole.roles.values() for one in spoken], rate)
    pieces = {each.sound: selected_pieces(each, selection) for each in cuts}
    sources = {one.id: (each.sound, each.seconds / len(each.pieces)) for each in cuts for one in each.pieces}
    remaining, roles = iter(cuts), {}
    for role, spoken in whole.roles.items():
        sounds = dict.fromkeys(each.sound for each in islice(remaining, len(spoken)))
        roles[role] = tuple(one for sound in sounds for one in pieces[sound])
    return replace(whole, roles=roles), sources

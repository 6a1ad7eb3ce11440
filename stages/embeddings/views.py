"""ROBUST's background, model and scorer: take several views of the speech, and compare them by cosine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, ClassVar

import numpy as np
from annotated_types import Interval

from sidlab.stages.backends.whitening import Whitening, unit, whitened
from sidlab.stages.embeddings.view import View, statistics, supervectors
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import single_threaded_blas, thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Score
from sidlab.stages.types import Arrays, Count, Float32, Floats, Fraction

_PIECE_FRAMES = 300  # a long take is cut up, so that even one shows how its speaker varies
_LEAST_FRAMES = 200  # what a shorter piece is charged, since its supervectors take as much memory
_MOST_SPEAKERS = 250  # so that each keeps several pieces
_TINY = 1e-12


@dataclass(frozen=True)
class Views:
    """The background: a GMM and a whitening for each view."""

    views: tuple[View, ...]
    whitening: Whitening = field(default_factory=Whitening)
    copies: Count = 5  # the most to keep of a take, the original included
    frames: Annotated[int, Interval(ge=1, le=10**8)] = 1_500_000  # about the most to hold, copies included

    def __post_init__(self) -> None:
        if not self.views or len({view.name for view in self.views}) < len(self.views):
            raise SidlabError("give at least one view, and a different name to each")

    def __call__(self, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        spoken = self._sample(utterances, generator("background speakers", seed))
        speakers = np.arange(len(spoken)).repeat(list(map(len, spoken)))
        pieces = [piece for own in spoken for piece in own]

        def fit(view: View) -> Arrays:
            rng = generator("view", seed, view.name)
            fitted = view.fit(pieces, rng)
            heard = np.array([supervectors(statistics(fitted, piece)) for piece in pieces])
            fitted |= self.whitening.fit(heard, speakers, rng)
            return {f"{view.name}_{name}": array for name, array in fitted.items()}

        with single_threaded_blas():
            return {key: array for own in thread_map(fit, self.views, "views") for key, array in own.items()}

    def _sample(
        self, utterances: Sequence[UtteranceFeatures], rng: np.random.Generator
    ) -> list[list[Float32]]:
        """Each speaker's pieces of speech, up to an equal allowance of frames."""
        spoken: dict[str, list[UtteranceFeatures]] = {}
        for take in utterances:
            spoken.setdefault(take.speaker, []).append(take)
        chosen = [spoken[str(speaker)] for speaker in rng.permutation(sorted(spoken))[:_MOST_SPEAKERS]]

        def read(own: list[UtteranceFeatures]) -> list[Float32]:
            pieces, room = [], self.frames / len(chosen)
            for take in own:
                copies = [copy.values for copy in islice(take.copies(), self.copies)]
                count = max(1, round(min(map(len, copies)) / _PIECE_FRAMES))
                for versions in zip(*(np.array_split(copy, count) for copy in copies), strict=True):
                    pieces += [piece.copy() for piece in versions]  # a slice would hold the whole take
                    room -= sum(max(len(piece), _LEAST_FRAMES) for piece in versions)
                    if room <= 0:
                        return pieces
            return pieces

        return thread_map(read, chosen, "background")


@dataclass(frozen=True)
class Supervectors:
    """A speaker is their statistics in each view, with all the copies of a take counting as one."""

    original_share: Fraction = 0.35  # for the first copy, which is the take as recorded
    additive: ClassVar[bool] = True

    def enroll(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        views = _unpacked(ubm)
        sums = {name: np.zeros(np.add(view["centres"].shape, (0, 1))) for name, view in views.items()}
        with single_threaded_blas():
            for take in utterances:
                copies = [
                    [statistics(view, copy.values) for view in views.values()] for copy in take.copies()
                ]
                noisy = len(copies) - 1
                shares = [self.original_share, *[(1 - self.original_share) / noisy] * noisy] if noisy else [1]
                for share, copy in zip(shares, copies, strict=True):
                    for name, heard in zip(views, copy, strict=True):
                        sums[name] += share * heard
        return {name: values.astype(np.float32) for name, values in sums.items()}

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        return {name: supervectors(enrolled[name]) for name in _unpacked(ubm)}


@dataclass(frozen=True)
class Cosine:
    """The weighted mean over the views of a cosine between supervectors."""

    whiten: bool = True
    without: tuple[str, ...] = ()  # views to ignore

    def __call__(self, ubm: Arrays, models: Arrays) -> Score:
        views = _unpacked(ubm)
        if not set(self.without) < views.keys():
            raise SidlabError(f"scorer.without must name some, but not all, of {', '.join(views)}")
        views = {name: view for name, view in views.items() if name not in self.without}
        shares = [float(view["weight"]) for view in views.values()]
        with single_threaded_blas():
            judges = [self._judge(view, models[name]) for name, view in views.items()]

        def score(features: Features, weights: Floats) -> Floats:
            with single_threaded_blas():
                cosines = [[judge(features, each.mean(axis=1)) for judge in judges] for each in weights]
            return np.asarray(np.average(cosines, axis=1, weights=shares))

        return score

    def _judge(self, view: Arrays, speakers: Float32) -> Callable[[Features, Floats], Floats]:
        def embedded(stack: Float32) -> Float32:
            return whitened(view, stack) if self.whiten else unit(stack.reshape(len(stack), -1))

        vectors = embedded(speakers)
        by_mixture = vectors.reshape(speakers.shape)
        squares = np.einsum("smd,smd->sm", by_mixture, by_mixture)

        def judge(features: Features, weights: Floats) -> Floats:
            sums = statistics(view, features.values, weights)
            # A short test visits few mixtures, so a speaker's length is measured in just those.
            lengths = np.sqrt(squares @ (sums[:, 0] / sums[:, 0].mean()) + _TINY)
            return np.asarray(vectors @ embedded(supervectors(sums[None]))[0] / lengths)

        return judge


def _unpacked(ubm: Arrays) -> dict[str, Arrays]:
    """Each view's arrays, by its name."""
    views: dict[str, Arrays] = {}
    for key in sorted(ubm):
        view, _, name = key.rpartition("_")
        views.setdefault(view, {})[name] = ubm[key]
    if not views or any("cosines" not in view for view in views.values()):
        raise SidlabError("Supervectors and Cosine need Views as the system's ubm")
    return views

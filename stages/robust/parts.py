"""ROBUST's background, model and scorer: denoise, take several views, and compare by cosine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, Take
from sidlab.stages.parallel import single_threaded_blas, thread_map
from sidlab.stages.robust.denoiser import Denoiser, log_gains
from sidlab.stages.robust.spectra import peak
from sidlab.stages.robust.view import View, embeddings, statistics
from sidlab.stages.seeding import generator
from sidlab.stages.system import Score
from sidlab.stages.types import Arrays, Count, Float32, Floats, Fraction, Positive

_PIECE_FRAMES = 300  # a long recording is heard in pieces, each with its own level and noise floor
_MOST_SPEAKERS = 250  # so that each keeps several pieces, which whitening needs
_DECIBELS = 10 / np.log(10)


@dataclass(frozen=True)
class Views:
    """The background: a denoiser, then a GMM and a whitening for each view of what it leaves."""

    views: tuple[View, ...] = (View(),)
    denoiser: Denoiser | None = field(default_factory=Denoiser)
    copies: Count = 5  # the most to keep of a take, the original included
    frames: Count = 1_500_000  # the most to hold, copies included

    def __post_init__(self) -> None:
        if not self.views:
            raise SidlabError("give at least one view")

    def __call__(self, takes: Sequence[Take], seed: int) -> Arrays:
        spoken = self._sample(takes, generator("background speakers", seed))
        speakers = np.arange(len(spoken)).repeat(list(map(len, spoken)))
        pieces = [piece for own in spoken for piece in own]
        with single_threaded_blas():
            denoiser = self.denoiser.fit(pieces, generator("denoiser", seed)) if self.denoiser else {}

            def clean_up(piece: list[Float32]) -> None:
                piece[:] = [_denoised(denoiser, copy)[0] for copy in piece]

            def fit(number: int) -> Arrays:
                return self.views[number].fit(pieces, speakers, generator("view", seed, number))

            thread_map(clean_up, pieces, "denoising")
            views = thread_map(fit, range(len(self.views)), "views")
        groups = {"denoiser": denoiser} | {f"view{number}": view for number, view in enumerate(views)}
        return {f"{group}_{name}": array for group, own in groups.items() for name, array in own.items()}

    def _sample(self, takes: Sequence[Take], rng: np.random.Generator) -> list[list[list[Float32]]]:
        """Speakers × pieces × copies, with an equal allowance of frames for each speaker."""
        spoken: dict[str, list[Take]] = {}
        for take in takes:
            spoken.setdefault(take.speaker, []).append(take)
        chosen = [spoken[str(speaker)] for speaker in rng.permutation(sorted(spoken))[:_MOST_SPEAKERS]]

        def read(own: list[Take]) -> list[list[Float32]]:
            pieces, room = [], self.frames / len(chosen)
            for take in own:
                copies = [_pieces(copy) for copy in take.copies()[: self.copies]]
                if len({tuple(map(len, copy)) for copy in copies}) > 1:
                    raise SidlabError("these views need copies of the same length: use NoisyCopies")
                for piece in zip(*copies, strict=True):
                    pieces.append([copy.copy() for copy in piece])
                    if (room := room - sum(map(len, piece))) <= 0:
                        return pieces
            return pieces

        return thread_map(read, chosen, "background")


@dataclass(frozen=True)
class Supervectors:
    """A speaker is their statistics in each view, with the copies of a take counting as one."""

    additive: ClassVar[bool] = True

    def enroll(self, ubm: Arrays, takes: Sequence[Take], seed: int) -> Arrays:
        denoiser, views = _unpacked(ubm)
        sums = {name: np.zeros(np.add(view["centres"].shape, (0, 1))) for name, view in views.items()}
        with single_threaded_blas():
            for take in takes:
                copies = take.copies()
                for number, copy in enumerate(copies):
                    for piece in _pieces(copy):
                        spectra, _ = _denoised(denoiser, piece)
                        for name, view in views.items():
                            if not view["clean"]:
                                sums[name] += statistics(view, spectra) / len(copies)
                            elif not number:
                                sums[name] += statistics(view, spectra)
        return {name: values.astype(np.float32) for name, values in sums.items()}

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        with single_threaded_blas():
            return {name: embeddings(view, enrolled[name]) for name, view in _unpacked(ubm)[1].items()}


@dataclass(frozen=True)
class Cosine:
    """The views' mean cosine, where the clean views count for less as the denoiser removes more."""

    clean_share: Fraction = 0.8  # when nothing is removed
    fading_db: Positive = 3  # of removal, over which that share falls by a factor of e

    def __call__(self, ubm: Arrays, models: Arrays) -> Score:
        denoiser, views = _unpacked(ubm)
        clean = np.array([view["clean"] for view in views.values()])

        def score(features: Features, weights: Floats) -> Floats:
            if (weights != 1).any():
                raise SidlabError("the Cosine scorer weighs no frames: remove the system's reliability part")
            with single_threaded_blas():
                pieces, removed = zip(*(_denoised(denoiser, one) for one in _pieces(features)), strict=True)
                cosines = []
                for name, view in views.items():
                    sums = np.sum([statistics(view, piece) for piece in pieces], axis=0)
                    cosines.append(models[name] @ embeddings(view, sums[None])[0])
            share = self.clean_share * np.exp(-max(0, np.mean(removed)) / self.fading_db)
            shares = np.where(clean, share / max(1, clean.sum()), (1 - share) / max(1, (~clean).sum()))
            return np.tile(np.average(cosines, axis=0, weights=shares + 1e-9), (len(weights), 1))

        return score


def _pieces(features: Features) -> list[Float32]:
    return np.array_split(features.values, max(1, round(len(features.values) / _PIECE_FRAMES)))


def _denoised(denoiser: Arrays, spectra: Float32) -> tuple[Float32, float]:
    """Log spectra relative to their peak, and the mean cut in decibels."""
    gains = log_gains(denoiser, spectra) if denoiser else np.zeros(1, np.float32)
    cleaned = spectra + gains
    return cleaned - peak(cleaned), -_DECIBELS * float(gains.mean())


def _unpacked(ubm: Arrays) -> tuple[Arrays, dict[str, Arrays]]:
    """The denoiser, and each view by name."""
    groups: dict[str, Arrays] = {}
    for key in sorted(ubm):
        group, _, name = key.partition("_")
        groups.setdefault(group, {})[name] = ubm[key]
    denoiser = groups.pop("denoiser", {})
    if "view0" not in groups:
        raise SidlabError("Supervectors and Cosine need Views as the system's ubm")
    return denoiser, groups

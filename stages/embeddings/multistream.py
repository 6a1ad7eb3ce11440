"""A background, model and scorer that compare supervectors of several feature streams by cosine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Annotated, ClassVar

import numpy as np
from annotated_types import Interval

from sidlab.stages.backends.wccn import BlockWccn, unit, whitened
from sidlab.stages.embeddings.stream import BaumWelch, Stream, supervectors
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import single_threaded_blas, thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Score
from sidlab.stages.types import Arrays, Float32, Floats, Fraction, SmallCount

_SEGMENT_FRAMES = 300  # a long utterance is cut up, so that even one shows how its speaker varies
_LEAST_FRAMES = 200  # what a shorter segment is charged, since its supervectors need as much memory
_MOST_SPEAKERS = 250  # so that each keeps several segments
_BATCH_FRAMES = 4096  # few large calls leave the interpreter lock to other threads
_TINY = 1e-12


@dataclass(frozen=True)
class StreamUbms:
    """The background: a GMM and a whitening for each stream."""

    streams: tuple[Stream, ...]
    whitening: BlockWccn = field(default_factory=BlockWccn)
    copies: SmallCount = 5  # the most to keep of an utterance, the original included
    frames: Annotated[int, Interval(ge=1, le=10**8)] = 1_500_000  # about the most to hold, copies included

    def __post_init__(self) -> None:
        if not self.streams or len({stream.name for stream in self.streams}) < len(self.streams):
            raise SidlabError("give at least one stream, and a different name to each")

    def __call__(self, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        by_speaker = self._sample(utterances, generator("background speakers", seed))
        speakers = np.arange(len(by_speaker)).repeat(list(map(len, by_speaker)))
        segments = [segment for own in by_speaker for segment in own]

        def fit(stream: Stream) -> Arrays:
            rng = generator("view", seed, stream.name)  # another label would draw other UBMs
            fitted = stream.fit(segments, rng)
            statistics = BaumWelch(fitted)
            vectors = np.array([supervectors(statistics(segment)) for segment in segments])
            fitted |= self.whitening.fit(vectors, speakers, rng)
            return {f"{stream.name}_{name}": array for name, array in fitted.items()}

        with single_threaded_blas():
            fitted = thread_map(fit, self.streams, "streams")
        return {key: array for own in fitted for key, array in own.items()}

    def _sample(
        self, utterances: Sequence[UtteranceFeatures], rng: np.random.Generator
    ) -> list[list[Float32]]:
        """Each speaker's segments of speech, up to an equal allowance of frames."""
        by_speaker: dict[str, list[UtteranceFeatures]] = {}
        for utterance in utterances:
            by_speaker.setdefault(utterance.speaker, []).append(utterance)
        chosen = [
            by_speaker[str(speaker)] for speaker in rng.permutation(sorted(by_speaker))[:_MOST_SPEAKERS]
        ]

        def read(own: list[UtteranceFeatures]) -> list[Float32]:
            segments: list[Float32] = []
            room = self.frames / len(chosen)
            for utterance in own:
                copies = [copy.values for copy in islice(utterance.copies(), self.copies)]
                count = max(1, round(min(map(len, copies)) / _SEGMENT_FRAMES))
                for versions in zip(*(np.array_split(copy, count) for copy in copies), strict=True):
                    segments += map(np.copy, versions)  # a slice would hold the whole utterance
                    room -= sum(max(len(segment), _LEAST_FRAMES) for segment in versions)
                    if room <= 0:
                        return segments
            return segments

        return thread_map(read, chosen, "background")


@dataclass(frozen=True)
class StreamStatistics:
    """A speaker is their statistics in each stream, with all the copies of an utterance counting as one."""

    original_share: Fraction = 0.35  # for the first copy, which is the utterance as recorded
    additive: ClassVar[bool] = True

    def enroll(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        streams = _unpacked(ubm)
        sums = {name: np.zeros(np.add(stream["centres"].shape, (0, 1))) for name, stream in streams.items()}
        collectors = {name: BaumWelch(stream) for name, stream in streams.items()}
        with single_threaded_blas():
            for utterance in utterances:
                copies = (copy.values for copy in utterance.copies())
                original, _ = _summed(collectors, islice(copies, 1))
                corrupted, count = _summed(collectors, copies)
                share = self.original_share if count else 1
                for name in sums:
                    sums[name] += share * original[name] + (1 - share) / max(1, count) * corrupted[name]
        return {name: values.astype(np.float32) for name, values in sums.items()}

    def finish(self, ubm: Arrays, enrolled: Arrays) -> Arrays:
        return {name: supervectors(enrolled[name]) for name in _unpacked(ubm)}


@dataclass(frozen=True)
class StreamCosine:
    """The weighted mean over the streams of a cosine between supervectors."""

    whiten: bool = True
    without: tuple[str, ...] = ()  # streams to ignore

    def __call__(self, ubm: Arrays, models: Arrays) -> Score:
        streams = _unpacked(ubm)
        if not set(self.without) < streams.keys():
            raise SidlabError(f"scorer.without must name some, but not all, of {', '.join(streams)}")
        streams = {name: stream for name, stream in streams.items() if name not in self.without}
        shares = [float(stream["weight"]) for stream in streams.values()]
        with single_threaded_blas():
            scorers = [self._scorer(stream, models[name]) for name, stream in streams.items()]

        def score(features: Features, weights: Floats) -> Floats:
            with single_threaded_blas():
                cosines = [[scorer(features, each.mean(axis=1)) for scorer in scorers] for each in weights]
            return np.asarray(np.average(cosines, axis=1, weights=shares))

        return score

    def _scorer(self, stream: Arrays, speakers: Float32) -> Callable[[Features, Floats], Floats]:
        def embedded(stack: Float32) -> Float32:
            return whitened(stream, stack) if self.whiten else unit(stack.reshape(len(stack), -1))

        statistics, vectors = BaumWelch(stream), embedded(speakers)
        by_mixture = vectors.reshape(speakers.shape)
        squares = np.einsum("smd,smd->sm", by_mixture, by_mixture)

        def scorer(features: Features, weights: Floats) -> Floats:
            sums = statistics(features.values, weights)
            # A short test visits few mixtures, so a speaker's length is measured in just those.
            lengths = np.sqrt(squares @ (sums[:, 0] / sums[:, 0].mean()) + _TINY)
            return np.asarray(vectors @ embedded(supervectors(sums[None]))[0] / lengths)

        return scorer


def _summed(collectors: dict[str, BaumWelch], copies: Iterable[Float32]) -> tuple[Arrays, int]:
    """Each stream's statistics over the copies, and how many those were."""
    sums: Arrays = {name: np.zeros(()) for name in collectors}
    count = 0
    for batch in _batches(copies):
        sums = {name: sums[name] + collect(batch) for name, collect in collectors.items()}
        count += len(batch)
    return sums, count


def _batches(copies: Iterable[Float32]) -> Iterator[Float32]:
    for frames, equally_long in groupby(copies, len):
        while batch := list(islice(equally_long, max(1, _BATCH_FRAMES // frames))):
            yield np.stack(batch)


def _unpacked(ubm: Arrays) -> dict[str, Arrays]:
    """Each stream's arrays, by its name."""
    streams: dict[str, Arrays] = {}
    for key in sorted(ubm):
        stream, _, name = key.rpartition("_")
        streams.setdefault(stream, {})[name] = ubm[key]
    if not streams or any("dct" not in stream for stream in streams.values()):
        raise SidlabError("StreamStatistics and StreamCosine need StreamUbms as the system's ubm")
    return streams

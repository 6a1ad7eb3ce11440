"""The corruption stage stores what is needed to corrupt each test. Later stages make the audio from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from sidlab.pipeline.config.fingerprint import Keyed, fingerprint
from sidlab.pipeline.steps.speech import Speech, sounds
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.corruption.filters import convolve
from sidlab.stages.corruption.mixing import Corruption, added_noise, place, read_noise
from sidlab.stages.corruption.pauses import Pauses
from sidlab.stages.corruption.telephone import Telephone
from sidlab.stages.corruption.transform import SeededTransform
from sidlab.stages.evaluation.results import CLEAN
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays, Float32

Waveforms = Callable[[int], tuple[Float32, Float32 | None]]  # a test's samples, and the noise among them


class NamedClips(Keyed):
    """Noises or responses, identified by their names and content."""

    def __init__(self, clips: Mapping[str, Clip], rate: int, digest: FileDigest) -> None:
        self.clips, self.rate = clips, rate
        code, content = sounds(list(clips.values()), digest)
        self.data_hash = fingerprint([list(clips), content])
        self._key = fingerprint([self.data_hash, code, rate])

    @property
    def key(self) -> str:
        return self._key


class Noises(NamedClips):
    @cached_property
    def read(self) -> Callable[[str], Float32]:
        return cache(lambda name: read_noise(self.clips[name], self.rate))

    def check(self) -> None:
        thread_map(self.read, list(self.clips), "reading noises")


@dataclass(frozen=True, eq=False)
class Responses(Step):
    stage = "corruption"
    responses: NamedClips
    chosen: tuple[str, ...]  # for each test

    def __str__(self) -> str:
        return f"{len(self.responses.clips)} impulse responses"

    def compute(self, load: Load) -> Arrays:
        clips, rate = self.responses.clips, self.responses.rate
        read = thread_map(lambda clip: clip.read(rate), list(clips.values()), "responses")
        return {
            "names": np.array(list(clips)),
            "samples": np.concatenate(read),
            "lengths": np.array([len(each) for each in read]),
            "chosen": np.array(self.chosen),
        }

    def each(self, load: Load) -> list[Float32]:
        """The response for each test."""
        arrays = load(self)
        read = np.split(arrays["samples"], np.cumsum(arrays["lengths"])[:-1])
        named = dict(zip(self.responses.clips, read, strict=True))
        return [named[name] for name in self.chosen]


@dataclass(frozen=True, eq=False)
class BeforeNoise(Inputs):
    """The part of a channel after which the speech's level is measured."""

    responses: Responses | None = None
    transform: SeededTransform | None = None

    def reader(self, speech: Speech, load: Load) -> Callable[[int], Float32]:
        responses = self.responses.each(load) if self.responses else []

        def read(test: int) -> Float32:
            samples = convolve(speech.read(test), responses[test]) if responses else speech.read(test)
            if self.transform:
                return self.transform(samples, speech.rate, speech.utterances[test].id)
            return samples

        return read


@dataclass(frozen=True, eq=False)
class NoisePlacement(Step):
    """Gains are for 0 dB, so one placement serves every SNR and schedule."""

    stage = "corruption"
    speech: Speech
    before: BeforeNoise
    noises: Noises
    mixing: Corruption
    seed: int

    def __str__(self) -> str:
        return f"the placement of {len(self.noises.clips)} noises"

    def compute(self, load: Load) -> Arrays:
        read, tests, rate = self.before.reader(self.speech, load), self.speech.utterances, self.speech.rate

        def measure(test: int) -> tuple[int, float]:
            samples = read(test)
            return len(samples), self.mixing.speech_power(samples, rate)

        def placements(name: str) -> list[tuple[int, float]]:
            noise = self.mixing.measured_noise(name, self.noises.read(name), rate)
            return [
                place(noise, length, power, generator("noise", self.seed, test.id, name))
                for test, (length, power) in zip(tests, measured, strict=True)
            ]

        measured = thread_map(measure, range(len(tests)), "speech levels")
        placed = np.array(thread_map(placements, list(self.noises.clips), "placing noise")).swapaxes(0, 1)
        return {
            "utterances": np.array([one.id for one in tests]),
            "noises": np.array(list(self.noises.clips)),
            "offsets": placed[..., 0].astype(np.int64, order="C"),
            "gains": placed[..., 1].copy(),
        }


@dataclass(frozen=True, eq=False)
class Condition(Inputs):
    """One pass over some speech, through a channel and with a noise for each utterance, or with neither."""

    speech: Speech
    placement: NoisePlacement | None = None
    snr: float | None = None
    noise: str | None = None  # None where the noises rotate
    channel: str = "none"  # the name of what follows
    before: BeforeNoise = BeforeNoise()
    telephone: Telephone | None = None
    after: SeededTransform | None = None
    pauses: Pauses | None = None

    def __str__(self) -> str:
        words = [] if self.channel == "none" else [self.channel]
        if self.snr is not None:
            words += [f"{self.snr:g}dB", self.noise or "rotate"]
        return "_".join(words) or CLEAN

    @property
    def is_clean(self) -> bool:
        return self.placement is None and self.channel == "none"

    @cached_property
    def noises(self) -> tuple[str, ...]:
        names = (
            [self.noise] if self.noise else list(self.placement.noises.clips) if self.placement else [CLEAN]
        )
        return tuple(names[test % len(names)] for test in range(len(self.speech.utterances)))

    def waveforms(self, load: Load) -> Waveforms:
        read, rate = self.before.reader(self.speech, load), self.speech.rate
        placed = load(self.placement) if self.placement else {}
        columns = {name: column for column, name in enumerate(placed.get("noises", ()))}

        def corrupted(test: int) -> tuple[Float32, Float32 | None]:
            samples, noise, utterance = read(test), None, self.speech.utterances[test].id
            if self.pauses:
                return self.pauses.or_white_noise(samples, rate, generator("no pause", utterance)), None
            if self.placement and self.snr is not None:
                name = self.noises[test]
                offset, gain = (placed[key][test, columns[name]] for key in ("offsets", "gains"))
                noise = added_noise(self.placement.noises.read(name), offset, gain, self.snr, len(samples))
                samples = samples + noise
            if self.telephone:
                samples = self.telephone(samples, rate)
                noise = None if noise is None else self.telephone.filtered(noise, rate)
            if self.after:
                mixed, samples = samples, self.after(samples, rate, utterance)
                noise = None if noise is None else samples - self.after(mixed - noise, rate, utterance)
            return samples, noise

        return corrupted

"""The corruption stage stores a recipe, an offset and a gain for each test and noise. Scoring mixes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sidlab.pipeline.config.fingerprint import Keyed, fingerprint
from sidlab.pipeline.steps.speech import Speech, sounds
from sidlab.pipeline.steps.step import Inputs, Load, Step
from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.corruption.mixing import Corruption, added_noise, read_noise
from sidlab.stages.evaluation.results import CLEAN
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Arrays, Float32

Waveforms = Callable[
    [int], tuple[Float32, Float32 | None]
]  # from a test's number to its sound, and the noise in it


class Noises(Keyed):
    def __init__(self, clips: Mapping[str, Clip], rate: int, digest: FileDigest) -> None:
        self.clips, self.rate = clips, rate
        code, content = sounds(list(clips.values()), digest)
        self.data_hash = fingerprint([list(clips), content])
        self._key = fingerprint([self.data_hash, code, rate])

    @property
    def key(self) -> str:
        return self._key

    @cached_property
    def samples(self) -> dict[str, Float32]:
        read = thread_map(lambda clip: read_noise(clip, self.rate), list(self.clips.values()))
        return dict(zip(self.clips, read, strict=True))


@dataclass(frozen=True, eq=False)
class NoisePlacement(Step):
    """Gains are for 0 dB, so one recipe serves every SNR and schedule."""

    stage = "corruption"
    speech: Speech
    noises: Noises
    mixing: Corruption
    seed: int

    def __str__(self) -> str:
        return f"the placing of {len(self.noises.clips)} noises"

    def compute(self, load: Load) -> Arrays:
        noises, tests, rate = self.noises.samples, self.speech.utterances, self.speech.rate

        def place(test: int) -> list[tuple[int, float]]:
            return self.mixing.place(self.speech.read(test), tests[test].id, noises, rate, self.seed)

        placed = np.array(thread_map(place, range(len(tests)), "corruption"))
        return {
            "utterances": np.array([one.id for one in tests]),
            "noises": np.array(list(noises)),
            "offsets": placed[..., 0].astype(np.int64),
            "gains": placed[..., 1],
        }


@dataclass(frozen=True, eq=False)
class Condition(Inputs):
    """One pass over some speech: clean, or with a noise for each utterance."""

    speech: Speech
    placement: NoisePlacement | None = None
    snr: float | None = None
    noise: str | None = None  # None where the noises rotate

    def __str__(self) -> str:
        return CLEAN if self.snr is None else f"{self.snr:g}dB_{self.noise or 'rotate'}"

    @property
    def channel(self) -> str:
        """The channel's name."""
        return "none"

    @property
    def is_clean(self) -> bool:
        return self.placement is None

    @cached_property
    def noises(self) -> tuple[str, ...]:
        names = (
            [self.noise] if self.noise else list(self.placement.noises.clips) if self.placement else [CLEAN]
        )
        return tuple(names[test % len(names)] for test in range(len(self.speech.utterances)))

    def waveforms(self, load: Load) -> Waveforms:
        placed = load(self.placement) if self.placement else {}
        sources = self.placement.noises.samples if self.placement else {}
        columns = {name: column for column, name in enumerate(sources)}

        def hear(test: int) -> tuple[Float32, Float32 | None]:
            speech = self.speech.read(test)
            if self.snr is None:
                return speech, None
            cell = test, columns[self.noises[test]]
            offset, gain = placed["offsets"][cell], placed["gains"][cell]
            noise = added_noise(sources[self.noises[test]], offset, gain, self.snr, len(speech))
            return speech + noise, noise

        return hear

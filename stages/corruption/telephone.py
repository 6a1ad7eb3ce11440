"""A telephone line: a lower sample rate, a band-pass filter and a codec, each of which may be left out."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from annotated_types import Interval

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.corruption.codecs import ADJUSTABLE, DEFAULT_BIT_RATE, CodecName, through_codec
from sidlab.stages.corruption.filters import band_pass
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

Band = tuple[Annotated[float, Interval(ge=20, le=2000)], Annotated[float, Interval(ge=100, le=48000)]]


@dataclass(frozen=True)
class Telephone:
    rate: int | None
    band_hz: Band | None
    codec: CodecName | None
    bit_rate: int | None

    def __post_init__(self) -> None:
        if self.band_hz and self.band_hz[0] >= min(self.band_hz[1], (self.rate or np.inf) / 2):
            raise SidlabError("band_hz must rise, and start below half the rate, as [300,3400] does.")
        if self.bit_rate and self.codec not in ADJUSTABLE:
            raise SidlabError(f"bit_rate needs one of the codecs {', '.join(ADJUSTABLE)}. Set channel.codec.")

    @property
    def name(self) -> str:
        return "telephone" if self.band_hz or self.rate else str(self.codec)

    def __str__(self) -> str:
        steps = [f"resampled to {self.rate} Hz"] if self.rate else []
        if self.band_hz:
            steps.append(f"band-passed to {self.band_hz[0]:g}-{self.band_hz[1]:g} Hz")
        if self.codec:
            bits = f" at {self.bit_rate or DEFAULT_BIT_RATE} bits a second" * (self.codec in ADJUSTABLE)
            steps.append(f"passed through the codec {self.codec}{bits}")
        return ", ".join(steps)

    def filtered(self, samples: Float32, rate: int) -> Float32:
        """The linear part alone, which is what becomes of the noise within a mixture."""
        return replace(self, codec=None, bit_rate=None)(samples, rate)

    def __call__(self, samples: Float32, rate: int) -> Float32:
        """At the old rate and length."""
        line_rate = min(rate, self.rate or rate)
        sent = mono_at([samples[:, None]], rate, line_rate)
        if self.band_hz:
            sent = band_pass(sent, line_rate, *self.band_hz)
        if self.codec:
            sent = through_codec(sent, line_rate, self.codec, self.bit_rate or DEFAULT_BIT_RATE)
        return mono_at([np.pad(sent, (0, 1))[:, None]], line_rate, rate)[: len(samples)]

"""The settings of a test's channel. In order: a room or a microphone, the noise, then a telephone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sidlab.stages.audio.clip import Clip
from sidlab.stages.corruption.codecs import BitRate, CodecName
from sidlab.stages.corruption.recorded_responses import downloaded_responses, responses_in
from sidlab.stages.corruption.synthetic_responses import generated_responses
from sidlab.stages.corruption.telephone import Band, Telephone
from sidlab.stages.corruption.transform import Transform
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Rate


@dataclass(frozen=True)
class Channel:
    responses: Literal["microphone", "room"] | None = None
    path: str | None = None  # a folder of responses, in place of the measured ones
    generated: bool | None = None  # None generates them for a synthetic corpus only
    rate: Rate | None = None
    band_hz: Band | None = None
    codec: CodecName | None = None
    bit_rate: BitRate | None = None
    before_noise: Transform | None = None
    after_noise: Transform | None = None

    def __post_init__(self) -> None:
        if self.path is not None and self.generated:
            raise SidlabError("path names recorded responses, and generated asks for others. Leave one out.")
        if not self.responses and (self.path is not None or self.generated):
            raise SidlabError("path and generated need responses. Add channel=room or channel=microphone.")
        _ = self.telephone  # which checks its settings

    @property
    def name(self) -> str:
        line = self.telephone and self.telephone.name
        steps = (self.responses, self.before_noise, line, self.after_noise)
        return "+".join(str(step) for step in steps if step) or "none"

    @property
    def telephone(self) -> Telephone | None:
        settings = (self.rate, self.band_hz, self.codec, self.bit_rate)
        return Telephone(*settings) if any(settings) else None

    def conditions(self, snrs: Sequence[float]) -> list[tuple["Channel", float | None]]:
        return [(self, snr) for snr in (None, *snrs)]

    def generates(self, synthetic_corpus: bool) -> bool:
        wanted = synthetic_corpus if self.generated is None else self.generated
        return bool(self.responses) and self.path is None and wanted

    def response_clips(self, synthetic_corpus: bool) -> dict[str, Clip]:
        """Downloads the measured ones if they are missing."""
        if not self.responses:
            return {}
        if self.generates(synthetic_corpus):
            return generated_responses(self.responses)
        return downloaded_responses(f"{self.responses}s") if self.path is None else responses_in(self.path)


@dataclass(frozen=True)
class EachChannel:
    """Each channel alone, noise alone, and a room, noise and the telephone together."""

    rate: Rate | None
    band_hz: Band | None
    codec: CodecName | None
    bit_rate: BitRate | None
    generated: bool | None = None

    def __post_init__(self) -> None:
        if not self._telephone.telephone:
            raise SidlabError("the telephone would change nothing. Set codec, band_hz or rate.")

    @property
    def _telephone(self) -> Channel:
        return Channel(rate=self.rate, band_hz=self.band_hz, codec=self.codec, bit_rate=self.bit_rate)

    def conditions(self, snrs: Sequence[float]) -> list[tuple[Channel, float | None]]:
        microphone = Channel("microphone", generated=self.generated)
        room = Channel("room", generated=self.generated)
        both = replace(self._telephone, responses="room", generated=self.generated)
        return [
            *((channel, None) for channel in (Channel(), microphone, room, self._telephone)),
            *((channel, snr) for channel in (Channel(), both) for snr in snrs),
        ]

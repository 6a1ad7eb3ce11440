"""A round trip through a speech or audio codec, in memory."""

import io
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
import soundfile
from annotated_types import Interval

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

CodecName = Literal["mulaw", "gsm", "g721", "g722", "opus", "mp3", "aac"]
BitRate = Annotated[int, Interval(ge=6000, le=256_000)]

DEFAULT_BIT_RATE = 16000
_PEAK = 0.5  # of full scale, which leaves room for a codec's overshoot
_PADDING_SECONDS = 0.02  # or a codec's delay would cut off the end


@dataclass(frozen=True)
class _Encoder:
    name: str
    container: str
    rates: tuple[int, ...]
    delay: int = 0  # in samples, beyond what the container records


_MPEG_RATES = (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000)
_LIBSNDFILE = {"mulaw": "ULAW", "gsm": "GSM610", "g721": "G721_32"}
_FFMPEG = {
    "g722": _Encoder("g722", "wav", (16000,), delay=22),
    "opus": _Encoder("libopus", "ogg", (8000, 12000, 16000, 24000, 48000)),
    "mp3": _Encoder("libmp3lame", "wav", _MPEG_RATES, delay=1105),
    "aac": _Encoder("aac", "mp4", _MPEG_RATES),
}
ADJUSTABLE = ("opus", "mp3", "aac")  # the others have one bit rate each


def through_codec(samples: Float32, rate: int, codec: CodecName, bit_rate: int = DEFAULT_BIT_RATE) -> Float32:
    """Encoded and decoded, at the old rate, length and scale, and with no delay.

    `bit_rate` is in bits a second, for Opus, MP3 and AAC. G.722 works at 16 kHz, the other three at 8 kHz.
    """
    if not (peak := float(np.abs(samples).max(initial=0))):
        return samples
    rates = _FFMPEG[codec].rates if codec in _FFMPEG else (8000,)
    coded_rate = next((one for one in rates if one >= rate), rates[-1])
    padded = np.pad(samples / peak * _PEAK, (0, int(_PADDING_SECONDS * rate)))
    sent = mono_at([padded[:, None]], rate, coded_rate)
    if codec in _FFMPEG:
        received, coded_rate = _ffmpeg(sent, coded_rate, _FFMPEG[codec], bit_rate)
    else:
        received = _libsndfile(sent, coded_rate, _LIBSNDFILE[codec])
    return mono_at([received[:, None]], coded_rate, rate)[: len(samples)] * np.float32(peak / _PEAK)


def _libsndfile(samples: Float32, rate: int, subtype: str) -> Float32:
    file = io.BytesIO()
    soundfile.write(file, samples.clip(-1, 0.999), rate, subtype, format="WAV")
    file.seek(0)
    return np.asarray(soundfile.read(file, len(samples), dtype="float32")[0])


def _ffmpeg(samples: Float32, rate: int, encoder: _Encoder, bit_rate: int) -> tuple[Float32, int]:
    """The decoded samples and their rate, which for Opus is always 48 kHz."""
    import av

    file = io.BytesIO()
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples)[None], "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    try:
        with av.open(file, "w", encoder.container) as output:
            stream = output.add_stream(encoder.name, rate, layout="mono", bit_rate=bit_rate)
            assert isinstance(stream, av.AudioStream)
            output.mux([*stream.encode(frame), *stream.encode(None)])
    except av.FFmpegError as error:
        raise SidlabError(
            f"{encoder.name} cannot encode {rate} Hz at {bit_rate} bits a second. Set another bit_rate."
        ) from error
    file.seek(0)
    with av.open(file, "r", encoder.container) as coded:
        to_float = av.AudioResampler("flt", "mono")
        frames = [one for decoded in coded.decode(audio=0) for one in to_float.resample(decoded)]
    decoded = np.concatenate([one.to_ndarray()[0] for one in frames], dtype=np.float32)
    return decoded[encoder.delay :], frames[0].sample_rate

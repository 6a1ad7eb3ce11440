"""Embeddings from a pretrained network in an ONNX file, as WeSpeaker and 3D-Speaker export them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime import downloads
from sidlab.stages.system import Extract
from sidlab.stages.types import Arrays, Float32, Rate

_FEWEST_FRAMES = 32  # a network's strides must leave it two frames, or it has no deviation to pool
_REMEDY = "Set the extractor's path to an ONNX file of WeSpeaker or 3D-Speaker, or to null for CAM++."


@dataclass(frozen=True)
class Network:
    """The network sees filter banks less their mean over time, as it did in training."""

    path: str | None = field(default=None, compare=False)  # None is CAM++, downloaded when first needed
    rate: Rate = 16000  # of the audio behind the features, to check against the file's metadata
    chunk_frames: Annotated[int, Interval(ge=100, le=10_000)] = 3000  # longer speech is averaged over chunks
    quantised: bool = False  # to 8 bits, which is faster and not exact

    @property
    def files(self) -> list[Path]:
        if self.path is None:
            return [downloads.fetched("campplus")]
        if not (file := Path(self.path).expanduser()).is_file():
            raise SidlabError(f"The network {file} is not a file. {_REMEDY}")
        return [file.resolve()]

    def fit(self, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int) -> Arrays:
        """The network itself, so that a model file needs nothing beside it."""
        [file] = self.files
        try:
            model = file.read_bytes()
        except OSError as error:
            raise SidlabError(f"Cannot read the network {file}: {error.strerror}. {_REMEDY}") from error
        session = _session(model, f"The network {file}")
        self._check(session, file)
        if self.quantised:
            model = self._quantised(model, session.get_inputs()[0], file)
        return {"onnx": np.frombuffer(model, np.uint8)}

    def __call__(self, fitted: Arrays) -> Extract:
        return partial(self._extract, _session(fitted["onnx"].tobytes(), "The stored network"))

    def _check(self, session: Any, file: Path) -> None:
        inputs, output = session.get_inputs(), session.get_outputs()[0]
        shapes = [each.shape for each in inputs]
        if list(map(len, shapes)) != [3] or isinstance(shapes[0][1], int) or len(output.shape) not in (0, 2):
            raise SidlabError(
                f"The network {file} takes {shapes} and gives {output.shape}, but must take batch × any "
                f"number of frames × filters and give batch × dimensions. {_REMEDY}"
            )
        metadata = session.get_modelmeta().custom_metadata_map  # sherpa-onnx's, if any
        if (wanted := metadata.get("sample_rate", str(self.rate))) != str(self.rate):
            raise SidlabError(
                f"The network {file} was trained at {wanted} Hz, but the system's rate is {self.rate}. "
                f"Set the system's rate to {wanted}."
            )
        if (kind := metadata.get("feature_normalize_type") or "global-mean") != "global-mean":
            raise SidlabError(f"The network {file} needs its features normalised as {kind}. {_REMEDY}")

    def _quantised(self, model: bytes, given: Any, file: Path) -> bytes:
        from sidlab.stages.embeddings.quantisation import calibration_features, quantised

        features = calibration_features(given.shape[2] if isinstance(given.shape[2], int) else 80, self.rate)
        try:
            return quantised(model, ({given.name: _centred(each)} for each in features))
        except Exception as error:
            raise SidlabError(f"Cannot quantise the network {file}: {error}. Use scoring=exact.") from error

    def _extract(self, session: Any, utterances: Sequence[Features]) -> Float32:
        """One at a time: a batch is no faster, and a vector must not depend on its neighbours."""
        return np.stack([self._embedding(session, each.values) for each in utterances])

    def _embedding(self, session: Any, values: Float32) -> Float32:
        [given], output = session.get_inputs(), session.get_outputs()[0]
        if isinstance(filters := given.shape[2], int) and filters != values.shape[1]:
            raise SidlabError(
                f"The network takes {filters} filters, but the front end gives {values.shape[1]}. "
                f"Set the system's front_end.filters to {filters}."
            )
        if len(values) < _FEWEST_FRAMES:
            values = np.resize(values, (_FEWEST_FRAMES, values.shape[1]))
        chunks = np.array_split(values, -(-len(values) // self.chunk_frames))
        try:
            vectors = [session.run([output.name], {given.name: _centred(each)})[0][0] for each in chunks]
        except Exception as error:  # ONNX Runtime's errors share no other base
            raise SidlabError(f"The network failed on {len(values)} frames: {error}. {_REMEDY}") from error
        return np.asarray(np.mean(vectors, axis=0), np.float32)


def _centred(values: Float32) -> Float32:
    return np.asarray(values - values.mean(axis=0), np.float32)[None]


def _session(model: bytes, title: str) -> Any:
    """Single-threaded, since our own threads each run an utterance."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # its errors reach the user as exceptions
    try:
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:
        raise SidlabError(f"{title} is not one that ONNX Runtime can load: {error}. {_REMEDY}") from error

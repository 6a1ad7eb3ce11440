"""Measured impulse responses, from audio or MATLAB files."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.audio.files import AUDIO_SUFFIXES, AudioFile, find_audio
from sidlab.stages.audio.samples import mono_at
from sidlab.stages.corruption.recorded_noises import downloaded_files
from sidlab.stages.errors import SidlabError
from sidlab.stages.types import Float32

_ONSET_SHARE = 0.1  # of the peak, which in a room may be a reflection
_LEAD_SECONDS = 0.002  # kept before the direct sound, since resampling spreads it both ways
_LONGEST_SECONDS = 10


@dataclass(frozen=True)
class RecordedResponse:
    clip: AudioFile

    def read(self, rate: int) -> Float32:
        """Without the delay before the direct sound, and with its peak at about 1."""
        if self.clip.path.suffix.lower() == ".mat":
            samples, own_rate = _read_matlab(self.clip.path)
        else:
            own_rate = self.clip.extent().rate
            samples = self.clip.read(own_rate)
        if not 0 < (peak := np.abs(samples).max(initial=0)) < np.inf:
            raise SidlabError(f"The response {self} is empty, silent or not finite. Remove or replace it.")
        onset, lead = np.argmax(np.abs(samples) >= _ONSET_SHARE * peak), int(_LEAD_SECONDS * own_rate)
        kept = np.pad(samples, lead)[onset : onset + _LONGEST_SECONDS * own_rate] / peak
        return mono_at([kept[:, None]], own_rate, rate)

    def identity(self, digest: FileDigest) -> object:
        return self.clip.identity(digest)

    def __str__(self) -> str:
        return str(self.clip)


def downloaded_responses(name: str) -> dict[str, Clip]:
    return {path.name: RecordedResponse(AudioFile(path)) for path in downloaded_files(name)}


def responses_in(path: str) -> dict[str, Clip]:
    """Every audio or MATLAB file under a folder, or one such file."""
    place = Path(path).expanduser()
    if place.is_file():
        return {place.name: RecordedResponse(AudioFile(place))}
    files = find_audio(place, (*AUDIO_SUFFIXES, ".mat")) if place.is_dir() else []
    if not files:
        raise SidlabError(f"Found no audio or MATLAB file in {place}. Set channel.path to a folder of them.")
    return {file.relative_to(place).as_posix(): RecordedResponse(AudioFile(file)) for file in files}


def _read_matlab(path: Path) -> tuple[Float32, int]:
    """The Aachen database's layout, or one array beside `fs`. Its longer axis is time."""
    from scipy.io import loadmat

    try:
        variables = loadmat(path, simplify_cells=True)
        rate = int(variables.get("air_info", variables)["fs"])
        [array] = [one for one in variables.values() if isinstance(one, np.ndarray)]
        if array.ndim > 2 or array.dtype.kind not in "fiu" or not 2000 <= rate <= 768_000:
            raise ValueError
    except Exception as error:  # scipy raises a dozen kinds on a damaged file
        raise SidlabError(
            f"Cannot read a response from {path}. Save one array and its sample rate in hertz, "
            "as in save('room.mat', 'h', 'fs', '-v7'), or use a WAV file."
        ) from error
    frames = np.moveaxis(array, int(np.argmax(array.shape)), 0).astype(np.float32)
    return frames if frames.ndim == 1 else frames.mean(axis=1), rate

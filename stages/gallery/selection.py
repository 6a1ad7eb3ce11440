"""Which of a recording's samples a gallery enrols and scores."""

from dataclasses import dataclass, replace

import numpy as np

from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.corpora.segmentation import Cut
from sidlab.stages.features.silence import audible
from sidlab.stages.features.vad import Segments
from sidlab.stages.types import Float32, NonNegative, Positive

_LEVEL = 0.05  # RMS, of full scale


@dataclass(frozen=True)
class SpeechSelection:
    pause_seconds: NonNegative = 0  # kept on each side of speech
    levelled: bool = True  # whether the recording's gain is taken out
    window_seconds: Positive | None = 6  # longer speech is scored in windows

    def __call__(self, samples: Float32, rate: int, segments: Segments) -> Float32:
        kept, margin = np.zeros(len(samples), bool), round(self.pause_seconds * rate)
        for start, end in segments:
            kept[max(0, start - margin) : end + margin] = True
        return samples[kept]

    def at_level(self, samples: Float32) -> Float32:
        if not self.levelled or not np.ptp(samples):
            return samples
        samples = samples / np.abs(samples).max()  # first, or the squares of a faint signal would vanish
        return np.asarray(samples * (_LEVEL / samples.std()), np.float32)

    def windows(self, samples: Float32, rate: int) -> list[Float32]:
        count = int(np.ceil(len(samples) / rate / self.window_seconds)) if self.window_seconds else 1
        return np.array_split(samples, count)


@dataclass(frozen=True, eq=False)
class SelectedSpeech:
    """A clip as a gallery enrols it. It is read at the rate at which the segments were found."""

    clip: Clip
    selection: SpeechSelection
    segments: Segments

    def read(self, rate: int) -> Float32:
        samples = self.clip.read(rate)
        return self.selection.at_level(self.selection(samples[audible(samples, rate)], rate, self.segments))

    def identity(self, digest: FileDigest) -> object:
        return [repr(self.selection), self.clip.identity(digest)]

    def __str__(self) -> str:
        return str(self.clip)


def selected_pieces(cut: Cut, selection: SpeechSelection) -> list[Utterance]:
    return [
        replace(one, audio=SelectedSpeech(one.audio, selection, cut.speech[one.id])) for one in cut.pieces
    ]

"""The enrolment utterances that stand in for strangers. No audio is kept, and no frames in spoken order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.corruption.codecs import through_codec
from sidlab.stages.corruption.filters import band_pass
from sidlab.stages.features.spectrum import Framing
from sidlab.stages.gallery.members import Member, NewSpeech, VectorMember
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays, Float32

CONDITIONS = 4  # as recorded and over a telephone, each briefly and at length

_MOST_VECTORS, _MOST_FEATURES = 200, 48  # utterances, as they are kept
_MOST_OF_A_SPEAKER = 4
_BRIEF_SECONDS, _LONGEST_SECONDS = 1, 6
_TELEPHONE_HZ = 300, 3400
_SHUFFLED_FRAMES = 12
_FRAMING = Framing(window_ms=32, step_ms=32, preemphasis=0)


@dataclass(frozen=True)
class CohortUtterance:
    speaker: str
    recording: str
    seconds: Sequence[float]  # of the two lengths
    bandwidths: Sequence[float]  # of the two channels
    inputs: Sequence[Sequence[Arrays]]  # for each member, in each condition


Cohort = Sequence[CohortUtterance]


def with_speech(cohort: Cohort, new: NewSpeech, members: Sequence[Member]) -> Cohort:
    """Every speaker gets one place before anyone gets two, in an order that favours no early speaker."""
    labels = [(one.speaker, one.recording) for one in cohort]
    labels += [(one.speaker, sound) for one, sound in zip(new.utterances, new.recordings, strict=True)]
    places: Counter[str] = Counter()
    ranked = []
    for number, (speaker, sound) in sorted(enumerate(labels), key=lambda pair: pair[1][1]):
        places[speaker] += 1
        if places[speaker] <= _MOST_OF_A_SPEAKER:
            ranked.append((places[speaker], sound, number))
    most = _MOST_VECTORS if all(isinstance(each, VectorMember) for each in members) else _MOST_FEATURES

    def chosen(number: int) -> CohortUtterance:
        if number < len(cohort):
            return cohort[number]
        samples = new.utterances[number - len(cohort)].audio.read(new.rate)
        return _utterance(*labels[number], samples[: _LONGEST_SECONDS * new.rate], new.rate, members)

    return thread_map(chosen, [number for *_, number in sorted(ranked)[:most]], "calibration")


def bandwidth(samples: Float32, rate: int) -> float:
    """The mean level of the bands below and above a telephone's, in dB against the band itself."""
    spectrum = _FRAMING.power(samples / (np.abs(samples).max() or 1), rate).mean(axis=0, dtype=np.float64)
    hertz = np.linspace(0, rate / 2, len(spectrum))
    bands = (hertz > 80) & (hertz < 200), hertz >= min(3800, rate / 2)
    shares = [spectrum[band].sum() / (spectrum[hertz > 80].sum() + 1e-30) for band in bands]
    return float(np.mean(10 * np.log10(np.maximum(shares, 1e-6))))


def _utterance(
    speaker: str, sound: str, samples: Float32, rate: int, members: Sequence[Member]
) -> CohortUtterance:
    channels = samples, through_codec(band_pass(samples, rate, *_TELEPHONE_HZ), rate, "g721")
    start = max(0, (len(samples) - _BRIEF_SECONDS * rate) // 2)
    waveforms = [part for each in channels for part in (each[start:][: _BRIEF_SECONDS * rate], each)]
    return CohortUtterance(
        speaker,
        sound,
        [len(each) / rate for each in waveforms[:2]],
        [bandwidth(each, rate) for each in channels],
        [[_shuffled(member.input(each, rate), sound) for each in waveforms] for member in members],
    )


def _shuffled(given: Arrays, sound: str) -> Arrays:
    """Short stretches in random order still show the voice, but not what was said."""
    if "frames" not in given:
        return given
    stretches = np.arange(len(given["frames"])) // _SHUFFLED_FRAMES
    order = np.argsort(generator("cohort", sound).permutation(stretches[-1] + 1)[stretches], kind="stable")
    return given | {name: given[name][order] for name in ("frames", "weights")}

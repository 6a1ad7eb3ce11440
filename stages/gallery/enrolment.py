"""From training utterances to what a model keeps of each speaker."""

from collections.abc import Iterator, Sequence

import numpy as np

from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import thread_imap
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Augmentation, FrontEnd, Model
from sidlab.stages.types import Arrays


def features_of(
    utterance: Utterance, front_end: FrontEnd, augmentation: Augmentation | None, rate: int, seed: int
) -> UtteranceFeatures:
    def copies() -> Iterator[Features]:
        samples, rng = utterance.audio.read(rate), generator("augmentation", seed, utterance.id)
        waveforms = augmentation(samples, rate, rng) if augmentation else [samples]
        return (extract(front_end, waveform, rate) for waveform in waveforms)

    return UtteranceFeatures(utterance.id, utterance.speaker, utterance.sex, copies)


def enroll_each(
    model: Model, ubm: Arrays, utterances: Sequence[UtteranceFeatures], speakers: Sequence[str], seed: int
) -> Arrays:
    """Everyone's enrolments, stacked along a first axis."""
    spoken: dict[str, list[UtteranceFeatures]] = {speaker: [] for speaker in speakers}
    for one in utterances:
        spoken.get(one.speaker, []).append(one)
    if mute := [speaker for speaker, own in spoken.items() if not own]:
        raise SidlabError(f"Speaker {mute[0]} has no speech in the system's enroll_roles. Give them some.")
    stacked: Arrays = {}
    enrolments = thread_imap(lambda own: model.enroll(ubm, own, seed), list(spoken.values()), "enrolment")
    for row, enrolment in enumerate(enrolments):
        for name, values in enrolment.items():
            if not row:
                stacked[name] = np.empty((len(speakers), *np.shape(values)), np.asarray(values).dtype)
            stacked[name][row] = values
    return stacked

"""From training utterances to what a model keeps of each speaker."""

from collections.abc import Iterator, Sequence

import numpy as np

from sidlab.stages.audio.resampling import resampled
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import thread_imap
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Augmentation, FrontEnd, Model, checked_arrays
from sidlab.stages.types import Arrays


def features_of(
    utterance: Utterance,
    front_end: FrontEnd,
    augmentation: Augmentation | None,
    rate: int,
    seed: int,
    corpus_rate: int | None = None,
) -> UtteranceFeatures:
    """The audio is read at `corpus_rate`, and the front end works at `rate`."""
    read_at = corpus_rate or rate
    lower = min(rate, read_at)  # so that no copy has noise in a band which the tests lack

    def copies() -> Iterator[Features]:
        samples = resampled(utterance.audio.read(read_at), read_at, lower)
        rng = generator("augmentation", seed, utterance.id)
        waveforms = augmentation(samples, lower, rng) if augmentation else [samples]
        return (extract(front_end, resampled(waveform, lower, rate), rate) for waveform in waveforms)

    return UtteranceFeatures(utterance.id, utterance.speaker, utterance.sex, copies, utterance.session)


def enroll_each(
    model: Model, ubm: Arrays, utterances: Sequence[UtteranceFeatures], speakers: Sequence[str], seed: int
) -> Arrays:
    """Everyone's enrolments, stacked along a first axis."""
    spoken: dict[str, list[UtteranceFeatures]] = {speaker: [] for speaker in speakers}
    for one in utterances:
        spoken.get(one.speaker, []).append(one)
    require_speech([speaker for speaker, own in spoken.items() if not own])
    stacked: Arrays = {}
    enrolments = thread_imap(lambda own: model.enroll(ubm, own, seed), list(spoken.values()), "enrolment")
    for row, given in enumerate(enrolments):
        enrolment = checked_arrays(given, model, "enroll")
        if not row:
            stacked = {name: np.empty((len(speakers), *a.shape), a.dtype) for name, a in enrolment.items()}
        require_stackable(model, stacked, enrolment)
        for name, values in enrolment.items():
            stacked[name][row] = values
    return stacked


def require_speech(speakers_without: Sequence[str]) -> None:
    if speakers_without:
        raise SidlabError(
            f"Speaker {speakers_without[0]} has no speech in the system's enroll_roles. Give them some."
        )


def require_stackable(model: Model, stacked: Arrays, enrolment: Arrays) -> None:
    expected = {name: values.shape[1:] for name, values in stacked.items()}
    if (found := {name: values.shape for name, values in enrolment.items()}) != expected:
        raise SidlabError(
            f"{model}.enroll gave shapes {expected} for one speaker and {found} for another. Give everyone "
            "the same shapes, or use an EmbeddingSystem, which keeps any number of vectors for each speaker."
        )

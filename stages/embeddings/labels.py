"""Training vectors with their speakers, sessions and utterances."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from sidlab.stages.system import Embeddings
from sidlab.stages.types import Booleans, Float32, Integers


def labelled(
    vectors: Float32, counts: Integers, speakers: Integers, sessions: Sequence[Hashable]
) -> Embeddings:
    """`counts`, `speakers` and `sessions` have an entry for each utterance."""
    utterances = np.arange(len(counts)).repeat(counts)
    copies = np.arange(len(vectors)) - (counts.cumsum() - counts)[utterances]
    distinct_sessions = numbered(zip(speakers.tolist(), sessions, strict=True))
    return Embeddings(vectors, speakers[utterances], distinct_sessions[utterances], utterances, copies)


def numbered(labels: Iterable[Hashable]) -> Integers:
    """From 0, in order of appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def selected(embeddings: Embeddings, kept: Booleans) -> Embeddings:
    """Labels are numbered again, in their old order and with no gaps."""
    labels = embeddings.speakers, embeddings.sessions, embeddings.utterances
    speakers, sessions, utterances = (np.unique(each[kept], return_inverse=True)[1] for each in labels)
    return Embeddings(embeddings.vectors[kept], speakers, sessions, utterances, embeddings.copies[kept])


def joined(first: Embeddings, second: Embeddings) -> Embeddings:
    """Speakers keep their numbers, and the second's sessions and utterances are new ones."""
    if not len(second.vectors):
        return first
    return Embeddings(
        np.concatenate([first.vectors, second.vectors]),
        np.append(first.speakers, second.speakers),
        np.append(first.sessions, second.sessions + first.sessions.max() + 1),
        np.append(first.utterances, second.utterances + first.utterances.max() + 1),
        np.append(first.copies, second.copies),
    )

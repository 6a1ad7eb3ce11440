"""Running an extractor, which may be a user's own."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.system import Extract, Extractor, checked_arrays, checked_rows
from sidlab.stages.types import Arrays, Float32, Integers

_TOGETHER = 16  # in one call; fixed, so that no rounding depends on the number of threads
_MOST_FRAMES = 30_000  # in one call, unless a single utterance has more

Copies = Callable[[], Iterable[Features]]


def fit_extractor(
    extractor: Extractor, ubm: Arrays, utterances: Sequence[UtteranceFeatures], seed: int
) -> Arrays:
    fit = getattr(extractor, "fit", None)
    return checked_arrays(fit(ubm, utterances, seed), extractor, "fit") if fit else ubm


def prepared(extractor: Extractor, fitted: Arrays) -> Callable[[Sequence[Features]], Float32]:
    extract: Extract = extractor(fitted)
    if not callable(extract):
        raise SidlabError(f"{extractor} must return a function from a list of features to their vectors.")
    return lambda features: checked_rows(extract(features), extractor, len(features))


def vectors_of(
    extract: Callable[[Sequence[Features]], Float32],
    utterances: Sequence[Copies],
    label: str,
    augmented: bool,
) -> tuple[Float32, Integers]:
    """A vector for every copy of every utterance, and how many each utterance has."""
    size = 1 if augmented else _TOGETHER

    def of_group(start: int) -> tuple[list[Float32], list[int]]:
        vectors, counts, waiting = [], [], list[Features]()
        for copies in utterances[start : start + size]:
            counts.append(0)
            for features in copies():
                counts[-1] += 1
                waiting.append(features)
                if len(waiting) == _TOGETHER or sum(len(one.values) for one in waiting) > _MOST_FRAMES:
                    vectors.append(extract(waiting))
                    waiting = []
        return [*vectors, extract(waiting)] if waiting else vectors, counts

    groups = thread_map(of_group, range(0, len(utterances), size), label)
    blocks = [block for vectors, _ in groups for block in vectors]
    if len(lengths := {block.shape[1] for block in blocks}) != 1:
        raise SidlabError(
            f"The extractor gave vectors of lengths {sorted(lengths)}. Give them all one length."
        )
    return np.concatenate(blocks), np.concatenate([counts for _, counts in groups])

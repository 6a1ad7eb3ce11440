"""Recordings of any length, cut to the length of a sentence so that some can be held out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.corpora.checks import is_silent
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.parallel import thread_map

_SECONDS = 4


def pieces(utterances: Sequence[Utterance], seconds: Mapping[str, float], rate: int) -> tuple[Utterance, ...]:
    recordings = Counter(one.speaker for one in utterances)

    def cut(one: Utterance) -> list[Utterance]:
        count = max(round(seconds[one.id] / _SECONDS), 1 if recordings[one.speaker] > 1 else 2)
        if count == 1:
            return [one]
        samples, edges = one.audio.read(rate), np.linspace(0, seconds[one.id], count + 1).tolist()
        sounding = [
            replace(one, id=f"{one.id}#{number:05}", audio=Excerpt(one.audio, start, end))
            for number, (start, end) in enumerate(pairwise(edges))
            if not is_silent(samples[round(start * rate) : round(end * rate)], rate)
        ]
        return sounding or [one]

    return tuple(piece for each in thread_map(cut, utterances, "cutting") for piece in each)

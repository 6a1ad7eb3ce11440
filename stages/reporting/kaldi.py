"""Trials and scores as the text files of Kaldi's speaker recognition: the speaker, then the test."""

import re
from urllib.parse import quote

from sidlab.stages.evaluation.results import Trials
from sidlab.stages.types import Floats


def trials_text(trials: Trials) -> str:
    speakers = [(speaker, field(speaker)) for speaker in trials.speakers]
    return "".join(
        "".join(
            f"{field} {test} {'target' if speaker == spoken_by else 'nontarget'}\n"
            for speaker, field in speakers
        )
        for test, spoken_by in zip(map(field, trials.utterances), trials.spoken_by, strict=True)
    )


def scores_text(trials: Trials, scores: Floats) -> str:
    """Line for line with `trials_text`. Nine digits give back every float32 exactly."""
    speakers = [field(speaker) for speaker in trials.speakers]
    return "".join(
        "".join(
            f"{speaker} {test} {score:.9g}\n" for speaker, score in zip(speakers, row.tolist(), strict=True)
        )
        for test, row in zip(map(field, trials.utterances), scores, strict=True)
    )


def field(name: str) -> str:
    """Percent-encode white space and control characters, and % itself so that no two names become one."""
    return re.sub(r"[\s%\x00-\x1f\x7f]", lambda match: quote(match[0]), name)

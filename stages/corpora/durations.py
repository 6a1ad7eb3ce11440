"""Cutting utterances to their first seconds."""

from dataclasses import replace

from sidlab.stages.audio.memory import Excerpt
from sidlab.stages.corpora.manifest import Roles, Utterance


def shortened(roles: Roles, enroll_seconds: float | None, test_seconds: float | None) -> Roles:
    """A file that enrols is cut in the background too, so that holding it out removes it from both."""
    enrolment = {one.audio for one in roles["enroll"] + roles["refine"] + roles["validate"]}
    training = {
        role: tuple(_start(one, enroll_seconds) if one.audio in enrolment else one for one in utterances)
        for role, utterances in roles.items()
    }
    return training | {"test": tuple(_start(one, test_seconds) for one in roles["test"])}


def _start(one: Utterance, seconds: float | None) -> Utterance:
    return one if seconds is None else replace(one, audio=Excerpt(one.audio, 0, seconds))

"""Recording sessions: grouping by them, and what a corpus's labels allow."""

from collections.abc import Iterable, Mapping, Sequence

from sidlab.stages.corpora.manifest import Role, Utterance
from sidlab.stages.errors import SidlabError


def by_session(spoken: Iterable[Utterance]) -> dict[str | None, list[Utterance]]:
    sessions: dict[str | None, list[Utterance]] = {}
    for one in spoken:
        sessions.setdefault(one.session, []).append(one)
    return sessions


def sessions_by_name(spoken: list[Utterance]) -> list[list[Utterance]]:
    """Unlabelled utterances may be of any session, so they count only where none is labelled."""
    sessions = by_session(spoken)
    return [sessions[name] for name in sorted(filter(None, sessions))] or [spoken]


def one_utterance_each(speech: Iterable[list[Utterance]]) -> bool:
    """Whether no speaker has a session of several utterances, as in the demo."""
    return all(len(session) == 1 for spoken in speech for session in sessions_by_name(spoken))


def require_sessions(title: str, speech: Sequence[list[Utterance]], rule: str) -> None:
    if rule == "across" and all(len(sessions_by_name(spoken)) == 1 for spoken in speech):
        raise SidlabError(
            f"{title}: no speaker has two sessions, so nothing can be tested across sessions. "
            "Label them (SPEAKER/SESSION/ folders, a session column, or Kaldi's utt2session), "
            "or use protocol=multiband."
        )
    if rule == "within" and one_utterance_each(speech):
        raise SidlabError(
            f"{title}: every session is one utterance, so none can both enrol and be tested. "
            "Use another protocol, such as protocol=multiband."
        )


def same_session_tests(roles: Mapping[Role, Sequence[Utterance]]) -> int:
    """How many tests share a session with their speaker's training speech, or may for want of a label."""
    trained = {(one.speaker, one.session) for role, own in roles.items() if role != "test" for one in own}
    return sum(
        one.session is None or (one.speaker, one.session) in trained or (one.speaker, None) in trained
        for one in roles["test"]
    )

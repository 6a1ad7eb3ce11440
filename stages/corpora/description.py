"""A split in words, for the report. Every statement is counted from the split itself."""

from collections import Counter
from collections.abc import Sequence

from sidlab.stages.corpora.manifest import Corpus, Role, Roles, Utterance
from sidlab.stages.corpora.sessions import same_session_tests
from sidlab.stages.runtime.problems import counted, some_of

_PURPOSES: dict[Role, str] = {
    "enroll": "Enrolment",
    "refine": "Refinement (enrolment included)",
    "validate": "Validation",
    "test": "Test",
}


def describe(corpus: Corpus, roles: Roles, notes: Sequence[str]) -> str:
    enrolled, tested = ({one.speaker for one in roles[role]} for role in ("enroll", "test"))
    sentences = [f"Enrolled: {_speakers(roles['enroll'])}."]
    if strangers := [one for one in roles["test"] if one.speaker not in enrolled]:
        sentences.append(f"Strangers, tested but not enrolled: {_speakers(strangers)}.")
    sentences += [f"{name}: {_amount(roles[role])}." for role, name in _PURPOSES.items() if roles[role]]
    if roles["background"] is roles["enroll"]:
        sentences.append("Background: the enrolment speech.")
    else:
        background = roles["background"]
        sentences.append(f"Background: {counted(len(background), 'utterance')} of {_speakers(background)}.")
    sentences += notes
    if untested := sorted(enrolled - tested):
        sentences.append(f"Enrolled, but with no utterance to test: {some_of(untested)}.")
    used = {one.id for utterances in roles.values() for one in utterances}
    if unused := sum(one.id not in used for one in corpus.utterances):
        sentences.append(f"Not used: {unused:,} of the corpus's {len(corpus.utterances):,} utterances.")
    return " ".join([*sentences, _sessions(roles)])


def _speakers(utterances: Sequence[Utterance]) -> str:
    sexes = Counter({one.speaker: one.sex for one in utterances}.values())
    labels = {"f": "female", "m": "male", None: "of unstated sex"}
    detail = ", ".join(f"{sexes[sex]:,} {labels[sex]}" for sex in ("f", "m", None) if sexes[sex])
    return f"{counted(sexes.total(), 'speaker')} ({'sex not given' if set(sexes) == {None} else detail})"


def _amount(utterances: Sequence[Utterance]) -> str:
    counts = Counter(one.speaker for one in utterances).values()
    each = f"{min(counts)}" if min(counts) == max(counts) else f"{min(counts)} to {max(counts)}"
    return f"{counted(len(utterances), 'utterance')}, {each} a speaker"


def _sessions(roles: Roles) -> str:
    caution = "the room and the microphone may help to identify a speaker."
    tests = roles["test"]
    if all(one.session is None for one in tests):
        return f"Sessions are not labelled, so treat the test as same-session: {caution}"
    if not (shared := same_session_tests(roles)):
        return "The test is cross-session: no trial shares a session with its speaker's training speech."
    return f"The test is same-session, or may be, in {shared:,} of {counted(len(tests), 'trial')}: {caution}"

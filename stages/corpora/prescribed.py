"""The roles that a corpus gives its own utterances."""

from sidlab.stages.corpora.assignment import Assignment, unassigned
from sidlab.stages.corpora.manifest import ROLES, Corpus, Role, Utterance
from sidlab.stages.corpora.sessions import same_session_tests
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of


def prescribed_roles(corpus: Corpus) -> tuple[dict[str, Assignment], dict[str, list[Utterance]]]:
    """Every speaker's prescribed roles, and the speech of those who have none. In order of sex and name."""
    assigned: dict[str, Assignment] = {}
    free: dict[str, list[Utterance]] = {}
    for one in sorted(corpus.utterances, key=lambda one: (one.sex or "", one.speaker, one.id)):
        if one.speaker not in assigned:
            assigned[one.speaker] = unassigned()
        if one.role:
            assigned[one.speaker][one.role].append(one)
        else:
            free.setdefault(one.speaker, []).append(one)
    if mixed := [name for name in free if any(assigned[name].values())]:
        raise SidlabError(
            f"{corpus.title}: only some utterances of {some_of(mixed)} have a role. "
            "Give a role to all of a speaker's utterances, or to none."
        )
    if unenrolled := [
        name for name, own in assigned.items() if (own["refine"] or own["validate"]) and not own["enroll"]
    ]:
        raise SidlabError(
            f"{corpus.title}: the roles refine and validate are for enrolled speakers. "
            f"Give the role enroll to some utterances of {some_of(unenrolled)}."
        )
    return assigned, free


def keep_first(corpus: Corpus, prescribed: list[Assignment], counts: dict[Role, int]) -> None:
    for role, count in counts.items():
        if all(len(own[role]) < count for own in prescribed):
            raise conflict(corpus, f"protocol.{role}={count}, as no speaker has so many")
        for own in prescribed:
            del own[role][count:]


def require_session_rule(corpus: Corpus, prescribed: list[Assignment], rule: str) -> None:
    roles = {role: [one for own in prescribed for one in own[role]] for role in ROLES}
    shared = same_session_tests(roles)
    if (rule == "across" and shared) or (rule == "within" and shared < len(roles["test"])):
        raise conflict(corpus, f"protocol.sessions={rule}")


def conflict(corpus: Corpus, setting: str) -> SidlabError:
    return SidlabError(
        f"{corpus.title} prescribes roles that do not allow {setting}. "
        "Leave that setting out, or change the roles in the corpus."
    )

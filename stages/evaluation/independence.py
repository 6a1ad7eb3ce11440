"""Which systems can score a trial list, where a trial's score may depend on its own two sides alone."""

from collections.abc import Iterator, Mapping

from sidlab.stages.backends.svm import Svm
from sidlab.stages.corpora.manifest import TrainingRole
from sidlab.stages.errors import SidlabError
from sidlab.stages.scoring.combination import Fusion, Normalised
from sidlab.stages.system import AnySystem, EmbeddingSystem, Leaf, combinations, leaves


def require_independent(systems: Mapping[str, AnySystem]) -> None:
    if lines := [f"{name}: {why}" for name, system in systems.items() for why in _dependences(system)]:
        heading = "protocol=trials needs systems that enrol each speaker independently of the others."
        raise SidlabError("\n  ".join([heading, *dict.fromkeys(lines)]))


def needs_background(system: AnySystem) -> bool:
    return any(map(_training_roles, leaves(system))) or any(each.fitted_on for each in combinations(system))


def _training_roles(leaf: Leaf) -> tuple[TrainingRole, ...]:
    if isinstance(leaf, EmbeddingSystem):
        learns = leaf.ubm or hasattr(leaf.extractor, "fit")
        return (*(leaf.ubm_roles if learns else ()), *leaf.background_roles)
    return leaf.ubm_roles if leaf.ubm else ()


def _dependences(system: AnySystem) -> Iterator[str]:
    for each in combinations(system):
        if isinstance(each, Normalised):
            if each.norm != "z":
                yield "T-norm compares a score with the other enrolled speakers'. Use norm=z, or none."
        elif each.fitted_on not in (None, "background"):
            yield f"it is fitted on the role {each.fitted_on}, and not the background. Run its members."
        elif not isinstance(each, Fusion) and not getattr(each, "independent", False):
            yield "its combination does not say `independent = True`. Run its members, or add that if so."
    for leaf in leaves(system):
        if set(_training_roles(leaf)) - {"background"}:
            yield "it trains on listed speech. Set its ubm_roles and any background_roles to [background]."
        if "enroll" not in leaf.enroll_roles or "background" in leaf.enroll_roles:
            yield "the list says what enrols. Set its enroll_roles to [enroll]."
        if not isinstance(leaf, EmbeddingSystem):
            if leaf.refinement:
                yield "its refinement, such as MCE, trains speakers against each other. Run it without one."
        elif not getattr(leaf.back_end, "independent", False):
            yield (
                "its impostors include the other enrolled speakers. Set its back_end.impostors=background."
                if isinstance(leaf.back_end, Svm)
                else "its back end is fitted on everyone's enrolment. Use CAMPP, or a back end that says "
                "`independent = True`, as cosine and PLDA do."
            )

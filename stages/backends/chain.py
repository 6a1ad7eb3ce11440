"""Running transforms and a back end, which may be a user's own, and holding them to their contracts."""

from collections.abc import Sequence
from dataclasses import replace

from sidlab.stages.errors import SidlabError
from sidlab.stages.system import BackEnd, Embeddings, Transform, checked_arrays, checked_rows
from sidlab.stages.types import Arrays, Float32

Chain = Sequence[tuple[Transform, Arrays]]  # each transform with what it learnt, in order


def transformed(chain: Chain, vectors: Float32) -> Float32:
    for transform, fitted in chain if len(vectors) else ():
        vectors = checked_rows(transform(fitted, vectors), transform, len(vectors))
    return vectors


def fit_transform(transform: Transform, earlier: Chain, background: Embeddings, seed: int) -> Arrays:
    if not (fit := getattr(transform, "fit", None)):
        return {}
    if not len(background.vectors):
        raise SidlabError(f"{transform} has no speech to learn from. Set the system's background_roles.")
    return checked_arrays(fit(_through(earlier, background), seed), transform, "fit")


def fit_back_end(
    back_end: BackEnd, chain: Chain, enrolment: Embeddings, background: Embeddings, seed: int
) -> Arrays:
    fitted = back_end.fit(_through(chain, enrolment), _through(chain, background), seed)
    return checked_arrays(fitted, back_end, "fit")


def score_vectors(
    back_end: BackEnd, fitted: Arrays, chain: Chain, vectors: Float32, speakers: int
) -> Float32:
    return checked_rows(back_end(fitted, transformed(chain, vectors)), back_end, len(vectors), speakers)


def _through(chain: Chain, embeddings: Embeddings) -> Embeddings:
    return replace(embeddings, vectors=transformed(chain, embeddings.vectors))

"""A linear support vector machine for each speaker, against impostors' vectors."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.parallel import single_threaded_blas, thread_map
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.system import Embeddings
from sidlab.stages.types import Arrays, Booleans, Float32, Floats, Positive

_MOST_IMPOSTORS = 6000  # vectors, drawn at random from more; their Gram matrix takes 144 MB
_WORKING_SET = 200  # impostors that join in each round
_TOLERANCE = 1e-3  # of the margin
_SKETCH = 16  # random projections, which are enough to recognise a vector
_ROUNDING = 1e-7  # a squared distance, as a share of the squared lengths


@dataclass(frozen=True)
class Svm:
    cost: Positive = 10  # C, for vectors scaled so that the impostors' mean squared length is 1
    impostors: Literal["background", "all"] = "all"  # `all` adds the other enrolled speakers

    @property
    def independent(self) -> bool:
        return self.impostors == "background"

    def fit(self, enrolment: Embeddings, background: Embeddings, seed: int) -> Arrays:
        vectors, owners = background.vectors.reshape(-1, enrolment.vectors.shape[1]), background.speakers
        if not self.independent:
            vectors = np.concatenate([vectors, enrolment.vectors])
            owners = np.concatenate([owners, -1 - enrolment.speakers])
        rng = generator("svm", seed)
        kept = np.sort(rng.permutation(len(vectors))[:_MOST_IMPOSTORS])
        impostors = vectors[kept]
        gram, products = _products(impostors, impostors), _products(enrolment.vectors, impostors)
        directions = rng.standard_normal((_SKETCH, vectors.shape[1]), np.float32)
        sketches = _products(vectors, directions).astype(np.float64)

        def machine(speaker: int) -> tuple[Floats, Floats, float]:
            rows = enrolment.speakers == speaker
            own = enrolment.vectors[rows]
            # The background may hold this very speech, and a speaker is not their own impostor.
            allowed = ~np.isin(owners[kept], owners[_among(sketches, own @ directions.T)])
            if not allowed.any():
                raise SidlabError(
                    "an SVM needs other speakers' speech as impostors: train on at least two speakers, "
                    "and give the system background_roles"
                )
            positive, negative, bias = _solve(own @ own.T, products[rows], gram, allowed, self.cost)
            return positive @ own, negative, bias

        machines = thread_map(machine, range(enrolment.speakers.max() + 1), "SVM")
        weights, negatives, biases = (np.array(each, np.float32) for each in zip(*machines, strict=True))
        return {"weights": weights + _products(negatives, impostors.T), "biases": biases}

    def __call__(self, fitted: Arrays, vectors: Float32) -> Float32:
        return np.asarray(vectors @ fitted["weights"].T + fitted["biases"])


def _among(rows: Floats, others: Floats) -> Booleans:
    """Whether each row is one of the others, but for rounding."""
    lengths = (rows**2).sum(axis=1)[:, None] + (others.astype(np.float64) ** 2).sum(axis=1)
    return np.asarray((lengths - 2 * rows @ others.T <= _ROUNDING * lengths).any(axis=1))


def _products(rows: Float32, columns: Float32) -> Float32:
    blocks = np.split(rows, range(256, len(rows), 256))
    with single_threaded_blas():
        return np.concatenate(thread_map(lambda block: block @ columns.T, blocks))


def _solve(
    square: Float32, cross: Float32, gram: Float32, allowed: Booleans, cost: float
) -> tuple[Floats, Floats, float]:
    """The dual coefficients of the speaker's vectors and of the impostors', and the bias.

    Few impostors become support vectors. So start from the nearest, and add those inside the margin until
    there are none: the answer is that of one fit on all.
    """
    from sklearn.svm import SVC

    scale = float(gram.diagonal().mean()) or 1
    count, waiting, used = len(square), allowed.copy(), np.empty(0, np.intp)
    scores = cross.mean(axis=0) - gram.diagonal() / 2
    joining = np.flatnonzero(waiting)
    while len(joining):
        used = np.append(used, joining[np.argsort(-scores[joining], kind="stable")[:_WORKING_SET]])
        waiting[used] = False
        kernel = np.block([[square, cross[:, used]], [cross[:, used].T, gram[used][:, used]]]) / scale
        svc = SVC(C=cost, kernel="precomputed", tol=_TOLERANCE, random_state=0)
        svc.fit(kernel, np.arange(len(kernel)) < count)
        duals, bias = np.zeros(len(kernel), np.float32), float(svc.intercept_[0])
        duals[svc.support_] = svc.dual_coef_[0] / scale
        scores = duals[:count] @ cross + duals[count:] @ gram[used] + bias
        joining = np.flatnonzero(waiting & (scores > _TOLERANCE - 1))
    negative = np.zeros(len(gram))
    negative[used] = duals[count:]
    return duals[:count], negative, bias

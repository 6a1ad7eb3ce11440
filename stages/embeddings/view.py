"""One way of looking at log spectra: a band, its cepstra, and their statistics under a small GMM."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.gmm.em import Em
from sidlab.stages.types import Arrays, Count, Float32, Floats, Fraction, Natural, Positive

_EM = Em(iterations=12)
_EM_FRAMES = 80_000
_RELEVANCE = 1  # frames


@dataclass(frozen=True)
class View:
    name: str
    cepstra: Count  # from c0
    deltas: Natural  # of the first so many cepstra
    band: tuple[Fraction, Fraction] = (0, 1)  # as shares of the front end's filters
    root: Positive = 0.1  # energy is raised to this, which unlike a logarithm flattens the noisy valleys
    mixtures: Count = 64
    temperature: Positive = 2  # softens the posteriors, so that noise moves few frames between mixtures
    weight: Positive = 1  # in the mean over the views

    def fit(self, pieces: Sequence[Float32], rng: np.random.Generator) -> Arrays:
        """All that enrolment and scoring need, so that they repeat no setting."""
        fitted: Arrays = {
            "cosines": self._cosines(pieces[0].shape[1]),
            "root": np.asarray(self.root),
            "deltas": np.asarray(self.deltas),
            "weight": np.asarray(self.weight),
        }
        order = rng.permutation(len(pieces))
        enough = 1 + np.searchsorted(np.cumsum([len(pieces[number]) for number in order]), 3 * _EM_FRAMES)
        frames = np.concatenate([cepstra(fitted, pieces[number]) for number in order[:enough]])
        return fitted | self._mixture(frames[rng.permutation(len(frames))[:_EM_FRAMES]], rng)

    def _cosines(self, filters: int) -> Float32:
        low, high = (round(share * filters) for share in self.band)
        if not self.deltas <= self.cepstra <= high - low:
            raise SidlabError(
                f"the view {self.name} has {high - low} filters, {self.cepstra} cepstra and {self.deltas} "
                "deltas: keep cepstra at most the filters in its band, and deltas at most cepstra"
            )
        block = np.cos(np.pi / (high - low) * np.outer(np.arange(high - low) + 0.5, np.arange(self.cepstra)))
        return np.pad(block / np.linalg.norm(block, axis=0), [(low, filters - high), (0, 0)]).astype("f4")

    def _mixture(self, frames: Float32, rng: np.random.Generator) -> Arrays:
        """A GMM of centred frames x, whose softened log densities are slopes @ [x, x²] + heights."""
        offset = frames.mean(axis=0, dtype=np.float64).astype(np.float32)
        frames -= offset
        gmm = _EM(frames, self.mixtures, rng)
        slopes = np.hstack([gmm.means, np.full_like(gmm.means, -0.5)]) / np.tile(gmm.variances, 2)
        heights = np.log(gmm.weights) - (np.log(gmm.variances) + gmm.means**2 / gmm.variances).sum(axis=1) / 2
        fitted = {"slopes": slopes / self.temperature, "heights": heights / self.temperature}
        fitted = {name: values.astype(np.float32) for name, values in fitted.items()}
        shares = _posteriors(fitted, frames)
        centres = shares @ frames / shares.sum(axis=1, keepdims=True)  # softening moves them off the means
        return fitted | {"offset": offset, "centres": centres, "spreads": np.sqrt(gmm.variances, dtype="f4")}


def cepstra(fitted: Arrays, spectra: Float32) -> Float32:
    static = np.exp(float(fitted["root"]) * spectra) @ fitted["cosines"]
    moving = static[:, : int(fitted["deltas"])].take(np.arange(-1, len(static) + 1), axis=0, mode="clip")
    return np.hstack([static, moving[2:] - moving[:-2]])


def statistics(fitted: Arrays, spectra: Float32, weights: Floats | None = None) -> Float32:
    """For each mixture, its count of frames and then their summed distance from its centre. These add up."""
    frames = cepstra(fitted, spectra)
    frames -= fitted["offset"]
    shares = _posteriors(fitted, frames)
    if weights is not None:
        shares *= weights
    counts = shares.sum(axis=1, keepdims=True)
    return np.hstack([counts, (shares @ frames - counts * fitted["centres"]) / fitted["spreads"]])


def supervectors(sums: Float32) -> Float32:
    """Over the root of the count, a mixture that was seldom heard is no noisier than the others."""
    return np.asarray(sums[..., 1:] / np.sqrt(sums[..., :1] + _RELEVANCE))


def _posteriors(fitted: Arrays, frames: Float32) -> Float32:
    """Mixtures × frames."""
    logs = fitted["slopes"] @ np.hstack([frames, frames * frames]).T + fitted["heights"][:, None]
    logs -= logs.max(axis=0)
    shares: Float32 = np.exp(np.maximum(logs, -30, out=logs), out=logs)  # denormals are slow
    shares /= shares.sum(axis=0)
    return shares

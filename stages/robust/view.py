"""One way of looking at a spectrogram: a band, its cepstra, and their statistics under a small GMM."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sidlab.stages.errors import SidlabError
from sidlab.stages.gmm.em import Em
from sidlab.stages.robust.spectra import shifted
from sidlab.stages.robust.whitening import Whitening, whitened
from sidlab.stages.types import Arrays, Count, Float32, Fraction, Integers, Natural, Positive

_EM = Em(iterations=12)
_EM_FRAMES = 80_000
_RELEVANCE = 1  # frames


@dataclass(frozen=True)
class View:
    band: tuple[Fraction, Fraction] = (0, 1)  # as shares of the front end's filters
    cepstra: Count = 24  # from c0
    deltas: Natural = 24  # of the first so many cepstra
    root: Positive = 0.1  # power is raised to this, which unlike a logarithm flattens the noisy valleys
    mixtures: Count = 64
    temperature: Positive = 3  # softens the posteriors, so that noise moves few frames between mixtures
    clean: bool = False  # learn from the speech as recorded, without its noisy copies
    whitening: Whitening | None = field(default_factory=Whitening)

    def fit(
        self, pieces: Sequence[Sequence[Float32]], speakers: Integers, rng: np.random.Generator
    ) -> Arrays:
        """Everything that the functions below need, from each piece's copies and its speaker."""
        copies = [piece[:1] if self.clean else piece for piece in pieces]
        spectra = [copy for piece in copies for copy in piece]
        fitted: Arrays = {
            "cosines": self._cosines(spectra[0].shape[1]),
            **{name: np.asarray(getattr(self, name)) for name in ("root", "deltas", "clean")},
        }
        share = min(1, _EM_FRAMES / sum(map(len, spectra)))
        drawn = rng.permutation(len(spectra))[: int(np.ceil(3 * share * len(spectra)))]
        frames = np.concatenate([cepstra(fitted, spectra[number]) for number in drawn])
        frames = frames[rng.permutation(len(frames))[:_EM_FRAMES]]
        fitted |= self._mixture(frames, rng)
        if self.whitening:
            recordings = _supervectors(np.array([statistics(fitted, copy) for copy in spectra]))
            fitted |= self.whitening.fit(recordings, speakers.repeat(list(map(len, copies))), rng)
        return fitted

    def _cosines(self, filters: int) -> Float32:
        low, high = (round(share * filters) for share in self.band)
        if not self.deltas <= self.cepstra <= high - low:
            raise SidlabError(
                f"{high - low} filters cannot give {self.cepstra} cepstra and {self.deltas} deltas: "
                "keep deltas at most cepstra, and cepstra at most the filters in its band"
            )
        block = np.cos(np.pi / (high - low) * np.outer(np.arange(high - low) + 0.5, np.arange(self.cepstra)))
        return np.pad(block / np.linalg.norm(block, axis=0), [(low, filters - high), (0, 0)]).astype("f4")

    def _mixture(self, frames: Float32, rng: np.random.Generator) -> Arrays:
        """A GMM of standardised frames x, whose softened log densities are slopes @ [x, x²] + heights."""
        offset, scale = frames.mean(axis=0, dtype=np.float64), frames.std(axis=0, dtype=np.float64) + 1e-6
        frames = ((frames - offset) / scale).astype(np.float32)
        gmm = _EM(frames, self.mixtures, rng)
        slopes = np.hstack([gmm.means, np.full_like(gmm.means, -0.5)]) / np.tile(gmm.variances, 2)
        heights = np.log(gmm.weights) - (np.log(gmm.variances) + gmm.means**2 / gmm.variances).sum(axis=1) / 2
        fitted = {"slopes": slopes / self.temperature, "heights": heights / self.temperature}
        shares = _posteriors(fitted, frames)
        fitted["centres"] = (
            shares @ frames / shares.sum(axis=1, keepdims=True)
        )  # not the means, once softened
        fitted |= {"spreads": np.sqrt(gmm.variances), "offset": offset, "scale": scale}
        return {name: values.astype(np.float32) for name, values in fitted.items()}


def cepstra(fitted: Arrays, spectra: Float32) -> Float32:
    static = np.exp(np.float32(fitted["root"]) * spectra) @ fitted["cosines"]
    moving = static[:, : int(fitted["deltas"])]
    return np.hstack([static, shifted(moving, 1) - shifted(moving, -1)])


def statistics(fitted: Arrays, spectra: Float32) -> Float32:
    """For each mixture, its count of frames and then their summed distance from its centre. These add up."""
    frames = cepstra(fitted, spectra)
    frames -= fitted["offset"]
    frames /= fitted["scale"]
    shares = _posteriors(fitted, frames)
    counts = shares.sum(axis=1, keepdims=True)
    return np.hstack([counts, (shares @ frames - counts * fitted["centres"]) / fitted["spreads"]])


def embeddings(fitted: Arrays, sums: Float32) -> Float32:
    """From a stack of statistics to vectors of length 1."""
    supervectors = _supervectors(sums)
    if "blocks" in fitted:
        return whitened(fitted, supervectors)
    vectors = supervectors.reshape(len(sums), -1)
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12))


def _supervectors(sums: Float32) -> Float32:
    """Over the root of the count, a mixture that was seldom heard is no noisier than the others."""
    return np.asarray(sums[..., 1:] / np.sqrt(sums[..., :1] + _RELEVANCE))


def _posteriors(fitted: Arrays, frames: Float32) -> Float32:
    """Mixtures × frames."""
    logs = fitted["slopes"] @ np.hstack([frames, frames * frames]).T + fitted["heights"][:, None]
    logs -= logs.max(axis=0)
    shares: Float32 = np.exp(np.maximum(logs, -30, out=logs), out=logs)  # denormals are slow
    shares /= shares.sum(axis=0)
    return shares

"""One of our GMMs as the peers' own float32 models."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from sidlab.stages.gmm.model import Gmm
from sidlab.stages.types import Float32


class Mixture(NamedTuple):
    scores: Callable[[Float32], Float32]
    moments: Callable[[Float32], Float32]  # each mixture's sums of posterior × [1, x, x²]


def scikit_learn(gmm: Gmm) -> Mixture:
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(len(gmm.weights), covariance_type="diag")
    model.weights_, model.means_, model.precisions_cholesky_ = _parameters(gmm)
    return Mixture(model.score_samples, lambda frames: model.predict_proba(frames).T @ _powers(frames))


def torchgmm(gmm: Gmm) -> Mixture:
    """Its bare module, without the Lightning trainer that its estimator puts around each call."""
    import torch
    from torchgmm.bayes.gmm.model import GaussianMixtureModel, GaussianMixtureModelConfig

    model = GaussianMixtureModel(GaussianMixtureModelConfig(*gmm.means.shape, "diag"))
    model.component_probs, model.means, model.precisions_cholesky = map(torch.from_numpy, _parameters(gmm))

    @torch.inference_mode()
    def scores(frames: Float32) -> Float32:
        return model(torch.from_numpy(frames))[1].numpy()

    @torch.inference_mode()
    def moments(frames: Float32) -> Float32:
        return (model(torch.from_numpy(frames))[0].exp_().T @ torch.from_numpy(_powers(frames))).numpy()

    return Mixture(scores, moments)


def installed() -> dict[str, Callable[[Gmm], Mixture]]:
    peers = [("scikit-learn", "sklearn", scikit_learn), ("torchgmm", "torchgmm", torchgmm)]
    return {name: convert for name, module, convert in peers if find_spec(module)}


def blocks(frames: Float32, size: int) -> list[Float32]:
    return np.split(frames, range(size, len(frames), size))


def _parameters(gmm: Gmm) -> list[Float32]:
    return [values.astype(np.float32) for values in (gmm.weights, gmm.means, gmm.variances**-0.5)]


def _powers(frames: Float32) -> Float32:
    return np.hstack([np.ones_like(frames[:, :1]), frames, frames * frames])

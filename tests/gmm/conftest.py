from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from sidlab.stages.features.frames import Features, UtteranceFeatures
from sidlab.stages.gmm.model import Gmm


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def naive():
    """The textbook formulas, in float64."""

    def terms(gmm, frames):
        squares = (frames[:, None].astype(float) - gmm.means) ** 2 / gmm.variances
        return np.log(gmm.weights) - 0.5 * (squares + np.log(2 * np.pi * gmm.variances)).sum(axis=2)

    return SimpleNamespace(
        scores=lambda gmm, frames: logsumexp(terms(gmm, frames), axis=1),
        posteriors=lambda gmm, frames: softmax(terms(gmm, frames), axis=1),
    )


@pytest.fixture
def make(rng):
    """Random models, frames drawn from them, and utterances that hold frames."""

    def gmm(mixtures, dimensions):
        shape = (mixtures, dimensions)
        return Gmm(rng.dirichlet(np.full(mixtures, 3)), rng.normal(0, 1.5, shape), rng.uniform(0.2, 2, shape))

    def frames(gmm, count):
        drawn = rng.choice(len(gmm.weights), count, p=gmm.weights)
        return rng.normal(gmm.means[drawn], np.sqrt(gmm.variances[drawn])).astype(np.float32)

    def utterance(frames, speaker="a", sex=None):
        return UtteranceFeatures("utterance", speaker, sex, lambda: [Features.of(frames)])

    return SimpleNamespace(gmm=gmm, frames=frames, utterance=utterance)

"""MAP against its textbook formulas."""

import numpy as np
import pytest

from sidlab.stages.gmm.map import Map
from sidlab.stages.gmm.model import Gmm


def finished(method, ubm, sums):
    return Gmm.of(method.finish(ubm.arrays(), {name: values[None] for name, values in sums.items()}))[0]


@pytest.mark.parametrize("relevance", [2, 16])
@pytest.mark.parametrize("weights", [False, True])
@pytest.mark.parametrize("variances", [False, True])
def test_the_formulas(relevance, weights, variances, make, naive):
    ubm, method = make.gmm(6, 4), Map(relevance, weights, variances)
    frames = 1.2 * make.frames(ubm, 200) + 0.3
    ours = finished(method, ubm, method.enroll(ubm.arrays(), [make.utterance(frames)], 0))

    posteriors = naive.posteriors(ubm, frames).T
    counts = posteriors.sum(axis=1, keepdims=True)
    alpha = counts / (counts + relevance)
    means = alpha * (posteriors @ frames) / counts + (1 - alpha) * ubm.means
    squares = alpha * (posteriors @ frames**2) / counts + (1 - alpha) * (ubm.variances + ubm.means**2)
    shares = (alpha * counts / len(frames) + (1 - alpha) * ubm.weights[:, None])[:, 0]
    np.testing.assert_allclose(ours.means, means, atol=1e-4)
    np.testing.assert_allclose(ours.variances, squares - means**2 if variances else ubm.variances, atol=1e-4)
    np.testing.assert_allclose(ours.weights, shares / shares.sum() if weights else ubm.weights, atol=1e-5)


def test_enrolments_add_up(make):
    ubm, method = make.gmm(6, 4), Map(weights=True, variances=True)
    utterances = [make.utterance(make.frames(ubm, count) + 0.5) for count in (50, 130)]
    first, second, both = (
        method.enroll(ubm.arrays(), some, 0) for some in (utterances[:1], utterances[1:], utterances)
    )
    added = finished(method, ubm, {name: first[name] + second[name] for name in both})
    for name, values in finished(method, ubm, both).arrays().items():
        np.testing.assert_allclose(added.arrays()[name], values, atol=1e-5)


def test_a_mixture_with_no_frames_keeps_the_ubms_values(make):
    ubm, method = make.gmm(4, 3), Map(variances=True)
    frames = make.frames(ubm, 100)
    ubm.means[1] = 100
    ours = finished(method, ubm, method.enroll(ubm.arrays(), [make.utterance(frames)], 0))
    np.testing.assert_allclose([ours.means[1], ours.variances[1]], [ubm.means[1], ubm.variances[1]])

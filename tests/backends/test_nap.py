import numpy as np

from sidlab.stages.backends.nap import Nap
from sidlab.stages.system import Embeddings


def background(vectors, speakers):
    rows = np.arange(len(vectors))
    return Embeddings(vectors.astype(np.float32), speakers, speakers, rows, 0 * rows)


def test_nap_against_the_formula():
    rng, speakers = np.random.default_rng(0), np.arange(10).repeat(np.arange(5, 15))
    vectors = 9 * rng.normal(size=(10, 60))[speakers] + rng.normal(size=(len(speakers), 60))
    vectors += 3 * rng.normal(size=(len(speakers), 3)) @ rng.normal(size=(3, 60))
    residuals = vectors - [vectors[speakers == speaker].mean(axis=0) for speaker in speakers]
    nuisance = np.linalg.svd(residuals)[2][:3]
    found = Nap(3)(Nap(3).fit(background(vectors, speakers), 0), vectors.astype(np.float32))
    np.testing.assert_allclose(found, vectors @ (np.eye(60) - nuisance.T @ nuisance), atol=0.02)


def test_only_directions_that_vary_within_a_speaker_are_removed():
    vectors = np.random.default_rng(0).normal(size=(5, 30))
    for speakers, count in [([0, 1, 2, 3, 4], 0), ([0, 0, 1, 1, 2], 2)]:
        assert Nap(9).fit(background(vectors, np.array(speakers)), 0)["directions"].shape == (count, 30)

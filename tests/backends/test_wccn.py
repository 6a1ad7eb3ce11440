import numpy as np

from sidlab.stages.backends.wccn import BlockWccn, whitened


def test_whitening_against_the_formula():
    rng, speakers = np.random.default_rng(0), np.arange(10).repeat(30)
    stack = rng.normal(size=(10, 4, 5))[speakers] + rng.normal(size=(300, 4, 5))
    stack += (rng.normal(size=(300, 2)) @ rng.normal(size=(2, 20))).reshape(stack.shape)

    def covariance(rows):
        residuals = rows - np.array([rows[speakers == speaker].mean(axis=0) for speaker in speakers])
        return residuals.T @ residuals / len(rows)

    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def whiten(rows, matrix):
        return rows @ np.linalg.cholesky(np.linalg.inv(matrix))

    blocks = [(block, covariance(block)) for block in stack.transpose(1, 0, 2)]
    vectors = unit(
        np.hstack([whiten(block, 5 * own / own.trace() + 0.2 * np.eye(5)) for block, own in blocks])
    )
    variances, axes = np.linalg.eigh(covariance(vectors))
    low_rank = axes[:, -2:] * variances[-2:] @ axes[:, -2:].T + variances[:-2].mean() * np.eye(20)
    expected = unit(whiten(vectors - vectors.mean(axis=0), low_rank))

    stack = stack.astype(np.float32)
    found = whitened(BlockWccn(shrinkage=0.2, directions=2).fit(stack, speakers, rng), stack)
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-4)


def test_one_recording_a_speaker_leaves_nothing_to_whiten():
    stack = np.random.default_rng(0).normal(size=(9, 4, 5)).astype(np.float32)
    fitted = BlockWccn().fit(stack, np.arange(9), np.random.default_rng(0))
    assert np.isfinite(whitened(fitted, stack)).all()

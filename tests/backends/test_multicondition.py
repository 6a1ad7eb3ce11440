import numpy as np
import pytest

from sidlab.stages.backends.cosine import Cosine
from sidlab.stages.backends.multicondition import MultiCondition
from sidlab.stages.embeddings.labels import labelled


def enrolment(vectors, counts, speakers):
    return labelled(np.float32(vectors), np.array(counts), np.array(speakers), [None] * len(counts))


def scores(back_end, enrolled, tests):
    return back_end(back_end.fit(enrolled, enrolled, 0), np.float32(tests))


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_it_matches_the_formula():
    rng = np.random.default_rng(0)
    raw, tests = rng.normal(1, 1, (12, 6)) * rng.uniform(1, 9, (12, 1)), rng.normal(1, 1, (4, 6))
    enrolled = enrolment(raw, [3, 4, 1, 4], [1, 0, 1, 2])
    vectors = unit(raw)

    def utterance(start, end):
        return 0.3 * vectors[start] + 0.7 * vectors[start + 1 : end].mean(axis=0)

    means = np.array([utterance(3, 7), (utterance(0, 3) + vectors[7]) / 2, utterance(8, 12)])
    residuals = [x - own * (own @ x) for x, own in zip(vectors, unit(means)[enrolled.speakers], strict=True)]
    within = sum(np.outer(each, each) for each in residuals)
    root = np.linalg.cholesky(np.linalg.inv(within / np.trace(within) * 6 + 2 * np.eye(6)))
    centre = 0.7 * 3 / 8 * means.mean(axis=0)
    expected = unit((unit(tests) - centre) @ root) @ unit((means - centre) @ root).T
    np.testing.assert_allclose(scores(MultiCondition(), enrolled, tests), expected, atol=1e-5)


@pytest.mark.parametrize("speakers", [1, 2, 3])
def test_one_vector_a_speaker_is_enough_and_leaves_nothing_to_whiten(speakers):
    vectors, tests = np.random.default_rng(0).normal(size=(2, speakers, 192))
    enrolled = enrolment(vectors, [1] * speakers, range(speakers))
    expected = scores(Cosine(), enrolled, tests)
    np.testing.assert_allclose(scores(MultiCondition(centring=0), enrolled, tests), expected, atol=1e-4)


def test_a_speaker_enrolled_on_a_poor_channel_does_not_attract_strangers_on_it():
    rng = np.random.default_rng(0)
    channel, voices = rng.normal(size=192), rng.normal(size=(210, 192))
    through = np.tile([0, 0, 1, 1], (10, 1))
    through[0] = 1
    vectors = voices[:10, None] + through[..., None] * channel + rng.normal(0, 0.5, (10, 4, 192))
    enrolled = enrolment(vectors.reshape(-1, 192), [4] * 10, range(10))

    def share_drawn(back_end):
        return np.mean(scores(back_end, enrolled, voices[10:] + channel).argmax(axis=1) == 0)

    assert share_drawn(MultiCondition()) < 0.25 and share_drawn(Cosine()) > 0.7

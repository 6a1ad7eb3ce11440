import numpy as np

from sidlab.stages.backends.cosine import Cosine
from sidlab.stages.system import Embeddings


def test_scores_are_cosines_with_the_mean_direction_of_each_speaker():
    rng = np.random.default_rng(0)
    vectors, tests = (rng.normal(size=(2, 7, 5)) * rng.uniform(1, 9, (2, 7, 1))).astype(np.float32)
    speakers = np.array([2, 0, 1, 2, 0, 0, 2])
    enrolment = Embeddings(vectors, speakers, speakers, np.arange(7), np.zeros(7, int))
    scores = Cosine()(Cosine().fit(enrolment, enrolment, 0), tests)
    for speaker in range(3):
        mean = np.mean([each / np.linalg.norm(each) for each in vectors[speakers == speaker]], axis=0)
        expected = tests @ mean / np.linalg.norm(tests, axis=1) / np.linalg.norm(mean)
        np.testing.assert_allclose(scores[:, speaker], expected, atol=1e-6)

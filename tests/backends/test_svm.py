"""The SVM's shortcuts change nothing: it agrees with scikit-learn's plain linear SVM on every impostor."""

import numpy as np
import pytest
from sklearn.svm import SVC

from sidlab.stages.backends import svm
from sidlab.stages.backends.svm import Svm
from sidlab.stages.errors import SidlabError
from sidlab.stages.system import Embeddings


def labelled(vectors, speakers):
    rows = np.arange(len(vectors))
    return Embeddings(vectors.astype(np.float32), speakers, speakers, rows, 0 * rows)


def drawn(counts, seed):
    rng, speakers = np.random.default_rng(seed), np.arange(len(counts)).repeat(counts)
    return labelled(
        rng.normal(size=(len(counts), 30))[speakers] + rng.normal(size=(len(speakers), 30)), speakers
    )


def plain(own, impostors, cost, tests):
    vectors = np.vstack([own, impostors])
    fitted = SVC(C=cost, kernel="linear", tol=1e-6).fit(vectors, np.arange(len(vectors)) < len(own))
    return fitted.decision_function(tests)


@pytest.mark.parametrize("cost", [0.5, 10])
@pytest.mark.parametrize("impostors", ["background", "all"])
def test_scores_are_those_of_a_fit_on_every_impostor(impostors, cost, monkeypatch):
    monkeypatch.setattr(svm, "_WORKING_SET", 7)
    enrolment, background, tests = drawn([1, 3, 8], 0), drawn([5] * 20, 1), drawn([1] * 9, 2).vectors
    back_end = Svm(cost, impostors)
    scores = back_end(back_end.fit(enrolment, background, 0), tests)
    assert back_end.independent == (impostors == "background")
    enrolled = np.full(12, impostors == "all")
    scale = (np.vstack([background.vectors, enrolment.vectors[enrolled]]) ** 2).sum(axis=1).mean()
    for speaker in range(3):
        own = enrolment.speakers == speaker
        others = np.vstack([background.vectors, enrolment.vectors[enrolled & ~own]])
        expected = plain(enrolment.vectors[own], others, cost / scale, tests)
        np.testing.assert_allclose(scores[:, speaker], expected, atol=5e-3)


@pytest.mark.parametrize("impostors", ["background", "all"])
@pytest.mark.parametrize("most", [5, 100])
def test_a_speaker_who_is_also_in_the_background_is_not_their_own_impostor(impostors, most, monkeypatch):
    monkeypatch.setattr(svm, "_MOST_IMPOSTORS", most)
    data, back_end = drawn([4, 4, 4], 0), Svm(1000, impostors)
    enrolment = labelled(data.vectors[::2] * 1.000001, data.speakers[::2])
    fitted = back_end.fit(enrolment, labelled(data.vectors, 2 - data.speakers), 0)
    scores = back_end(fitted, data.vectors)[np.arange(12), data.speakers]
    assert scores[::2].min() > 0.99  # outside the margin
    assert scores[1::2].min() > -0.9  # an impostor would be at -1 or below


def test_one_speaker_with_no_impostor_is_refused():
    with pytest.raises(SidlabError, match="background_roles"):
        Svm().fit(drawn([3], 0), drawn([3], 0), 0)


def test_the_enrolled_speakers_are_enough_without_a_background():
    data, nobody = drawn([3, 1], 0), labelled(np.zeros((0, 0)), np.arange(0))
    np.testing.assert_array_equal(
        Svm()(Svm().fit(data, nobody, 0), data.vectors).argmax(axis=1), data.speakers
    )
    with pytest.raises(SidlabError, match="background_roles"):
        Svm(impostors="background").fit(data, nobody, 0)

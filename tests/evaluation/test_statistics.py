import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_curve

from sidlab.stages.evaluation.detection import TARGET_PRIOR, trade_off
from sidlab.stages.evaluation.statistics import Counts, error_reduction, interval, paired_p, pool


def counts(errors, trials):
    each = np.full(len(errors), trials)
    return Counts(each, np.array(errors), int(each.sum()))


@pytest.mark.parametrize("errors", [0, 1, 17, 60])
def test_one_trial_a_speaker_gives_clopper_and_pearsons_interval(errors):
    expected = stats.binomtest(60 - errors, 60).proportion_ci()
    found = interval(counts([1] * errors + [0] * (60 - errors), 1))
    assert found == pytest.approx((100 * expected.low, 100 * expected.high), abs=0.2)


@pytest.mark.parametrize(
    ("speakers", "trials", "error_rate", "likeness"),
    [(12, 4, 0.2, 3), (50, 10, 0.05, 5), (50, 10, 0.01, 20), (200, 5, 0.5, 2), (30, 40, 0.3, 2)],
)
def test_intervals_cover_the_truth_when_speakers_differ(speakers, trials, error_rate, likeness):
    random = np.random.default_rng(0)
    rates = random.beta(likeness * error_rate, likeness * (1 - error_rate), (1000, speakers))
    low, high = np.transpose([interval(counts(errors, trials)) for errors in random.binomial(trials, rates)])
    truth = 100 * (1 - error_rate)
    assert 0.93 <= np.mean((low <= truth) & (truth <= high)) <= 0.995


@pytest.mark.parametrize("errors", [[0] * 10, [0, 1, 5, 2, 0, 0, 3, 0, 1, 0], [5] * 10])
def test_repeating_a_seed_adds_no_evidence(errors):
    once, other = counts(errors, 5), counts([1] * 10, 5)
    low, high = interval(once)
    assert high - low > 5
    assert interval(pool([once] * 5)) == pytest.approx((low, high))
    assert paired_p(pool([once] * 5), other) == paired_p(once, other)


def test_one_speaker_tells_nothing_about_others():
    assert interval(counts([1], 10)) == (0, 100)


@pytest.mark.parametrize(("speakers", "tolerance"), [(10, 1e-12), (60, 0.02)])
def test_paired_p_agrees_with_scipy(speakers, tolerance):
    a, b = np.random.default_rng(1).binomial(10, [[0.3], [0.36]], (2, speakers))
    expected = stats.permutation_test((a - b,), np.sum, permutation_type="samples", random_state=0)
    assert paired_p(counts(a, 10), counts(b, 10)) == pytest.approx(expected.pvalue, abs=tolerance)
    assert paired_p(counts(b[::-1], 10), counts(a[::-1], 10)) == paired_p(counts(a, 10), counts(b, 10))


def test_equal_systems_are_seldom_called_different():
    random = np.random.default_rng(2)
    errors = random.binomial(20, random.beta(1, 3, (600, 2, 40)))
    assert 0.025 < np.mean([paired_p(counts(a, 20), counts(b, 20)) < 0.05 for a, b in errors]) < 0.07


def test_error_reduction():
    assert error_reduction(counts([26], 500), counts([12], 500)) == pytest.approx(100 * 14 / 26)
    assert np.isnan(error_reduction(counts([0], 500), counts([12], 500)))


@pytest.mark.parametrize("decimals", [1, 6])
def test_detection_agrees_with_scikit_learn(decimals):
    labels = np.arange(3000) < 300
    scores = (np.random.default_rng(3).normal(size=3000) + 2.5 * labels).round(decimals)
    false_accepts, hits, _ = roc_curve(labels, scores, drop_intermediate=False)
    found = trade_off(np.split(scores[labels], 2), np.split(scores[~labels], 3))
    assert found.equal_error_rate == pytest.approx(100 * np.maximum(false_accepts, 1 - hits).min())
    costs = TARGET_PRIOR * (1 - hits) + (1 - TARGET_PRIOR) * false_accepts
    assert found.minimum_cost == pytest.approx(costs.min() / TARGET_PRIOR)

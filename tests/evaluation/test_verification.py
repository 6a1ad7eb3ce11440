import numpy as np
from sklearn.metrics import roc_curve

from sidlab.stages.evaluation import verification
from sidlab.stages.runtime.seeding import generator


def test_a_draw_weights_each_trial_by_its_speakers(monkeypatch):
    monkeypatch.setattr(verification, "DRAWS", 5)
    rng = np.random.default_rng(0)
    first, second = rng.integers(12, size=(2, 900))
    targets = first == second
    noises = [(rng.normal(size=900) + 2 * targets).round(1) for _ in range(2)]  # with ties
    found = verification.Verification(targets, np.c_[first, second]).resampled(noises)
    draws = generator("speaker bootstrap")
    for eer in found:
        drawn = np.bincount(draws.integers(12, size=12), minlength=12)
        weights = np.tile(np.where(targets, drawn[first], drawn[first] * drawn[second]), 2)
        accepted, hits, _ = roc_curve(
            np.tile(targets, 2), np.concatenate(noises), sample_weight=weights, drop_intermediate=False
        )
        np.testing.assert_allclose(eer, 100 * np.maximum(accepted, 1 - hits).min())

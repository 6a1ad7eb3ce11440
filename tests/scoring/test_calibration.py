"""Normalisation and the threshold, against simulated strangers."""

import numpy as np
import pytest

from sidlab.stages.scoring.calibration import BestStrangerScore, ImpostorTrials, fit_to_impostors

BANDWIDTHS, SECONDS = np.array([-12.0, -35.0]), np.array([1.0, 4.0])


class World:
    """Voices are points. A score is a cosine, which is noisier in brief tests and shifted by a telephone."""

    def __init__(self, speakers, seed, alike=0.0, gain=1.0, test_offsets=0.0):
        self.rng, self.alike, self.gain, self.test_offsets = (
            np.random.default_rng(seed),
            alike,
            gain,
            test_offsets,
        )
        self.enrolled, self.attraction = self.voices(speakers), np.zeros(speakers)

    def voices(self, count):
        voices = self.rng.normal(size=(count, 60)) + self.alike
        return voices / np.linalg.norm(voices, axis=1, keepdims=True)

    def scores(self, voices, channel, length):
        tests = voices + self.rng.normal(0, (0.09, 0.06)[length], voices.shape)
        offsets = self.test_offsets * self.rng.normal(size=(len(tests), 1))
        return self.gain * (tests @ self.enrolled.T + channel * (self.attraction - 0.2) + offsets)

    def calibrate(self):
        spoken_by = np.resize(np.arange(min(200, len(self.enrolled))), min(200, 4 * len(self.enrolled)))
        voices = self.enrolled[spoken_by]
        scores = np.moveaxis([[self.scores(voices, c, n) for n in (0, 1)] for c in (0, 1)], 2, 0)
        scores[np.arange(len(voices)), :, :, spoken_by] = np.nan
        pairs = (np.tile(each, (len(voices), 1)) for each in (BANDWIDTHS, SECONDS))
        self.normalisation, self.strangers = fit_to_impostors(ImpostorTrials(scores, spoken_by, *pairs))
        return self

    def margins(self, voices, channel=0, length=1, rate=0.05):
        quality = np.full(len(voices), BANDWIDTHS[channel]), np.full(len(voices), SECONDS[length])
        threshold = self.strangers.threshold(rate, len(self.enrolled))
        return self.normalisation(self.scores(voices, channel, length), *quality) - threshold

    def accepted(self, *condition):
        return np.mean(self.margins(self.voices(400), *condition).max(axis=1) >= 0)


@pytest.mark.parametrize("speakers", [3, 20, 2000])
@pytest.mark.parametrize("settings", [{}, {"alike": 1.0}, {"gain": 1e4, "test_offsets": 1.0}])
def test_the_stated_rate_holds_at_any_size_for_any_kind_of_score(speakers, settings):
    worlds = [World(speakers, seed, **settings).calibrate() for seed in range(max(2, 150 // speakers))]
    for condition in (0, 1), (0, 0), (1, 1):
        assert 0.003 < np.mean([world.accepted(*condition) for world in worlds]) < 0.1
    assert np.mean([np.diag(world.margins(world.enrolled)) > 0 for world in worlds]) > 0.85


def test_another_rate_needs_no_new_fit():
    world = World(200, 0).calibrate()
    rates = [np.mean([world.accepted(0, 1, rate) for _ in range(5)]) for rate in (0.01, 0.2)]
    assert rates == pytest.approx([0.01, 0.2], rel=0.7)


def test_a_speaker_enrolled_on_a_poor_channel_attracts_no_strangers():
    world = World(20, 0)
    world.attraction[0] = 0.4
    assert np.mean(world.calibrate().margins(world.voices(2000), channel=1)[:, 0] >= 0) < 0.02


def test_gumbels_law_carries_to_more_speakers():
    strangers = np.random.default_rng(0).exponential(size=(20000, 500)).max(axis=1)
    threshold = BestStrangerScore(np.log(50), 1, rivals=50).threshold(0.05, 500)
    assert np.mean(strangers >= threshold) == pytest.approx(0.05, rel=0.15)


def test_a_condition_with_one_score_for_everyone_keeps_the_scale():
    scores = np.random.default_rng(0).normal(size=(8, 2, 2, 2))
    scores[:, 0, 1] = -1  # an SVM's margin
    voices = np.arange(8) % 2
    scores[np.arange(8), :, :, voices] = np.nan
    trials = ImpostorTrials(scores, voices, np.tile(BANDWIDTHS, (8, 1)), np.tile(SECONDS, (8, 1)))
    normalised = fit_to_impostors(trials)[0](np.array([[0.5, -0.5]]), BANDWIDTHS[:1], SECONDS[1:])
    assert 1 < normalised[0, 0] < 30

import weakref
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from sidlab.stages.backends.wccn import whitened
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.corpora.readers.voices import Sentence
from sidlab.stages.corruption.augmentation import NoisyCopies
from sidlab.stages.corruption.level import active_power
from sidlab.stages.corruption.synthetic_noises import SyntheticNoises
from sidlab.stages.embeddings import multistream
from sidlab.stages.embeddings.multistream import StreamCosine, StreamStatistics, StreamUbms
from sidlab.stages.embeddings.stream import BaumWelch, Stream, supervectors
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.extraction import extract
from sidlab.stages.features.filter_bank import FilterBank
from sidlab.stages.features.frames import UtteranceFeatures
from sidlab.stages.gallery.enrolment import enroll_each, features_of

RATE = 8000
SPEAKERS = ["1", "2", "3", "4"]
STREAMS = StreamUbms(
    (Stream("wide", 16, 16, mixtures=16, weight=2), Stream("low_band", 20, 10, band=(0, 0.3), mixtures=8))
)
MODEL = StreamStatistics()


def said(speaker, number):
    return Sentence(0, int(speaker), "fm"[int(speaker) % 2], number).read(RATE)


def spectra_of(samples):
    return extract(FilterBank(), samples, RATE)


def utterance(speaker, samples, number=0):
    copies = NoisyCopies(copies=4)(samples, RATE, np.random.default_rng([int(speaker), number]))
    return UtteranceFeatures(
        f"{speaker}-{number}", speaker, None, partial(list, list(map(spectra_of, copies)))
    )


def scores(score, features):
    return score(features, np.ones((1, len(features.values), 1), np.float32))[0]


@pytest.fixture(scope="module")
def utterances():
    return [
        utterance(speaker, said(speaker, number), number) for speaker in SPEAKERS for number in range(1, 6)
    ]


@pytest.fixture(scope="module")
def ubm(utterances):
    return STREAMS(utterances, 0)


@pytest.fixture(scope="module")
def models(ubm, utterances):
    return MODEL.finish(ubm, enroll_each(MODEL, ubm, utterances, SPEAKERS, 0))


def test_speakers_are_identified_in_a_noise_that_training_never_made(ubm, models):
    score, noise = StreamCosine()(ubm, models), SyntheticNoises()()["siren"].read(RATE)
    right = []
    for row, speaker in enumerate(SPEAKERS):
        for speech in (said(speaker, number) for number in range(6, 10)):
            noisy = speech + noise[: len(speech)] / noise.std() * (active_power(speech, RATE) / 10) ** 0.5
            right.append(scores(score, spectra_of(noisy)).argmax() == row)
    assert np.mean(right) > 0.8


def test_enrolments_add_up(ubm, utterances):
    first, later, both = (
        MODEL.enroll(ubm, own, 0) for own in (utterances[:2], utterances[2:5], utterances[:5])
    )
    for name, sums in both.items():
        np.testing.assert_allclose(first[name] + later[name], sums, atol=1e-3)


def test_copies_count_as_one_utterance(ubm, utterances):
    counts = MODEL.enroll(ubm, utterances[:1], 0)["wide"][:, 0]
    assert counts.sum() == pytest.approx(len(utterances[0].copies()[0].values), rel=1e-4)


def test_the_original_has_its_share(ubm, utterances):
    original, *noisy = (
        MODEL.enroll(ubm, [replace(utterances[0], copies=partial(list, [copy]))], 0)["wide"]
        for copy in utterances[0].copies()
    )
    found = StreamStatistics(original_share=0.25).enroll(ubm, utterances[:1], 0)["wide"]
    np.testing.assert_allclose(found, 0.25 * original + 0.75 * np.mean(noisy, axis=0), atol=1e-3)


def test_a_score_does_not_depend_on_who_else_is_enrolled(ubm, models):
    test, others = spectra_of(said("1", 6)), {name: rows[1:] for name, rows in models.items()}
    everyone = scores(StreamCosine()(ubm, models), test)
    np.testing.assert_allclose(scores(StreamCosine()(ubm, others), test), everyone[1:], atol=1e-5)


def test_the_score_against_the_formula(ubm, models):
    test, stream = spectra_of(said("1", 6)), {key.removeprefix("wide_"): array for key, array in ubm.items()}
    sums = BaumWelch(stream)(test.values)
    probe = whitened(stream, supervectors(sums[None]))[0].astype(np.float64)
    visits = np.repeat(16 * sums[:, 0] / sums[:, 0].sum(), 32)
    expected = [probe @ one / np.sqrt(visits @ one**2) for one in whitened(stream, models["wide"])]
    np.testing.assert_allclose(
        scores(StreamCosine(without=("low_band",))(ubm, models), test), expected, atol=1e-5
    )


@pytest.mark.parametrize("whiten", [True, False])
def test_streams_are_averaged(ubm, models, whiten):
    test = spectra_of(said("1", 6))
    both, *each = (
        scores(StreamCosine(whiten, without)(ubm, models), test) for without in [(), ("wide",), ("low_band",)]
    )
    np.testing.assert_allclose(both, np.average(each, axis=0, weights=[1, 2]), atol=1e-6)


def test_frames_of_no_weight_are_not_scored(ubm, models):
    first, second = spectra_of(said("1", 6)), spectra_of(said("2", 6))
    joined = replace(first, values=np.vstack([first.values, second.values]))
    early = np.arange(len(joined.values)) < len(first.values)
    found = StreamCosine()(ubm, models)(joined, np.float32([early, ~early])[..., None])
    assert list(found.argmax(axis=1)) == [0, 1]


def test_training_depends_on_the_seed_and_not_on_the_threads(ubm, utterances, monkeypatch):
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        np.testing.assert_equal(STREAMS(utterances, 0), ubm)
    assert not np.array_equal(STREAMS(utterances, 1)["wide_centres"], ubm["wide_centres"])


def test_the_background_reads_no_more_than_its_allowance(utterances):
    def unread():
        raise AssertionError

    capped = [one if one.utterance.endswith("-1") else replace(one, copies=unread) for one in utterances]
    assert replace(STREAMS, frames=400)(capped, 0)


def test_two_speakers_with_one_recording_each_suffice():
    utterances = [
        utterance(speaker, np.concatenate([said(speaker, n) for n in range(1, 7)])) for speaker in "13"
    ]
    ubm = STREAMS(utterances, 0)
    score = StreamCosine()(ubm, MODEL.finish(ubm, enroll_each(MODEL, ubm, utterances, "13", 0)))
    assert [scores(score, spectra_of(said(speaker, 7))).argmax() for speaker in "13"] == [0, 1]


def test_settings_that_cannot_work_are_refused(ubm, models, utterances):
    with pytest.raises(SidlabError, match="different name"):
        StreamUbms(STREAMS.streams[:1] * 2)
    with pytest.raises(SidlabError, match="need StreamUbms"):
        MODEL.enroll({"means": np.zeros((2, 2))}, utterances, 0)
    for without in [("wide", "low_band"), ("narrow",)]:
        with pytest.raises(SidlabError, match="low_band, wide"):
            StreamCosine(without=without)(ubm, models)


def test_enrolment_does_not_hold_every_copy_of_a_long_utterance(ubm, monkeypatch):
    monkeypatch.setattr(multistream, "_BATCH_FRAMES", 50)
    made, held = [], []

    def front_end(samples, rate):
        held.append(sum(copy() is not None for copy in made))
        spectra = FilterBank()(samples, rate)
        made.append(weakref.ref(spectra))
        return spectra

    MODEL.enroll(ubm, [features_of(Demo(2, 2)().utterances[0], front_end, NoisyCopies(), RATE, 0)], 0)
    assert len(held) == 13
    assert max(held) <= 2


def test_copies_may_differ_in_length(ubm, utterances):
    copies = [utterances[number].copies()[0] for number in (0, 1, 1, 2)]
    alone = [MODEL.enroll(ubm, [replace(utterances[0], copies=partial(list, [one]))], 0) for one in copies]
    found = StreamStatistics(0.25).enroll(ubm, [replace(utterances[0], copies=partial(list, copies))], 0)
    np.testing.assert_allclose(found["wide"], np.mean([one["wide"] for one in alone], axis=0), atol=2e-3)

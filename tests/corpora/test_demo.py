import numpy as np
import pytest

from sidlab.stages.corpora.checks import check
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.errors import SidlabError


def test_the_demo_is_marked_synthetic_and_passes_the_checks(configured):
    corpus = configured("corpus/demo", speakers=4, utterances=4)()
    assert corpus.synthetic
    assert {one.sex for one in corpus.utterances} == {"f", "m"}
    assert all(1 < seconds < 4 for seconds in check(Protocol()(corpus), 8000, 4000).values())


def test_a_sentence_depends_on_the_seed_and_not_on_the_size_of_the_corpus():
    small, large, other = (demo().utterances[1].audio for demo in (Demo(2, 2), Demo(9, 5), Demo(2, 2, 1)))
    assert np.array_equal(small.read(8000), large.read(8000))
    assert not np.array_equal(small.read(8000), other.read(8000))
    assert small.identity(str) == large.identity(str) != other.identity(str)


@pytest.mark.parametrize("rate", [8000, 16000])
def test_sentences_begin_with_silence_and_never_clip(rate):
    for one in Demo(4, 3)().utterances:
        samples = one.audio.read(rate)
        assert 0 < samples[: rate // 10].std() < samples.std() / 30
        assert np.abs(samples).max() < 1


def test_a_path_without_a_kind_of_corpus_is_not_ignored():
    with pytest.raises(SidlabError, match="corpus=folder"):
        Demo(path="recordings")

import pytest

from sidlab.stages.corpora.readers.choice import read_corpus
from sidlab.stages.errors import SidlabError


@pytest.fixture(params=["folder", "csv", "kaldi"])
def speakers_read(request, tmp_path, write):
    def read(*names):
        numbered = list(enumerate(names))
        if request.param == "csv":
            path = write("a.csv", "path,speaker\n" + "".join(f"{n}.wav,{name}\n" for n, name in numbered))
        elif request.param == "kaldi":
            write("utt2spk", "".join(f"{n} {name}\n" for n, name in numbered))
            path = write("wav.scp", "".join(f"{n} {n}.wav\n" for n, _ in numbered))
        else:
            path = tmp_path
            for n, name in numbered:
                write(f"{name}/{n}.wav")
            if (tmp_path / "JOSÉ").exists():
                pytest.skip("this file system ignores case")
        return {one.speaker for one in read_corpus(str(path)).utterances}

    return read


def test_unicode_forms_are_one_speaker_and_case_counts(speakers_read):
    assert speakers_read("Jos\u00e9", "Jose\u0301", "Ann", "ann") == {"Jos\u00e9", "Ann", "ann"}


def test_a_control_character_is_refused_and_not_printed(speakers_read):
    with pytest.raises(SidlabError, match=r"a\\x1b\[2J") as refusal:
        speakers_read("a\x1b[2J")
    assert "\x1b" not in str(refusal.value)

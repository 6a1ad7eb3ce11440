"""Train, enrol, identify, and say "unknown"."""

import csv
import json
import re
import shutil
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sidlab.pipeline import Identifier, SidlabError, run
from sidlab.pipeline.identify import model_file
from sidlab.pipeline.store import archive
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.corruption.synthetic_noises import SyntheticNoises

NAMES = ["=1+1", "김민수", *(f"s{number:02}" for number in range(2, 24))]
ENROLLED, STRANGERS = NAMES[:14], NAMES[14:]
QUICK = ["system=FULL", "ubm.mixtures=16"]


@pytest.fixture(scope="session")
def voices(tmp_path_factory, record):
    """Ten utterances of everyone in all/, and the first eight of the enrolled in speakers/."""
    root = tmp_path_factory.mktemp("voices")
    record(root / "all", NAMES, 10)
    for name in ENROLLED:
        shutil.copytree(
            root / "all" / name, root / "speakers" / name, ignore=shutil.ignore_patterns("[89].wav")
        )
    return root


@pytest.fixture(scope="session")
def trained(voices):
    return Identifier.train(voices / "robust.sidlab", voices / "speakers").path


@pytest.fixture
def model(trained):
    return Identifier(shutil.copy(trained, "model"))


@pytest.fixture
def said(voices):
    return lambda name, *numbers: [voices / "all" / name / f"{number}.wav" for number in numbers]


def test_the_enrolled_are_named_and_strangers_are_not(model, said):
    assert (model.system, sorted(model.speakers), model.estimate.trials) == ("ROBUST", sorted(ENROLLED), 14)
    assert (
        np.mean([model.identify(path).speaker == name for name in ENROLLED for path in said(name, 8, 9)])
        > 0.6
    )
    strangers = [path for name in STRANGERS for path in said(name, *range(10))]
    assert np.mean([model.identify(path).speaker == "unknown" for path in strangers]) > 0.75
    assert model.identify(strangers[0], closed_set=True).speaker in ENROLLED


def test_silence_and_noise_are_unknown_with_or_without_a_threshold(model, said):
    few = Identifier.train("few", {name: said(name, 0, 1, 2) for name in ENROLLED[:2]}, QUICK)
    noises = [clip.read(8000)[:40000] for name, clip in SyntheticNoises()().items() if name != "babble"]
    for identifier in model, few:
        answers = [identifier.identify(samples, 8000) for samples in (np.zeros(8000), np.ones(8000), *noises)]
        assert {answer.speaker for answer in answers} == {"unknown"}
        assert np.isfinite([answer.score for answer in answers]).all()
    assert few.identify(*said(ENROLLED[0], 9)).speaker == ENROLLED[0]


def test_two_speakers_with_one_long_file_each(sidlab, said):
    for name in ENROLLED[2:4]:
        Path("two", name).mkdir(parents=True)
        speech = [soundfile.read(path)[0] for path in said(name, *range(9))]
        soundfile.write(f"two/{name}/all.flac", np.concatenate([np.zeros(80000), *speech]), 8000)
    out = sidlab("train", "model", "two").out
    assert "too few speakers to calibrate" in out
    assert "held-out" in out
    assert [Identifier("model").identify(*said(name, 9)).speaker for name in ENROLLED[2:4]] == ENROLLED[2:4]
    assert not Path(".sidlab").exists()


def test_enrolling_and_removing_leave_everyone_else_alone(sidlab, model, said):
    before, newcomer = archive.read(model.path, "sidlab model"), STRANGERS[0]
    model.path.chmod(0o600)
    sidlab("enroll", "model", "José", *said(newcomer, 0, 1, 2))
    sidlab("enroll", "model", unicodedata.normalize("NFD", "José "), *said(newcomer, 3, 4, 5))
    seconds = sum(soundfile.info(path).duration for path in said(newcomer, *range(6)))
    assert f"José,{seconds:.1f}\n" in sidlab("speakers", "model").out
    assert Identifier("model").identify(*said(newcomer, 9), closed_set=True).speaker == "José"
    sidlab("remove", "model", "José")
    after = archive.read(model.path, "sidlab model")
    assert b"Jos" not in after.pop("manifest").tobytes()
    np.testing.assert_equal(after, {name: array for name, array in before.items() if name != "manifest"})
    assert model.path.stat().st_mode & 0o777 == 0o600
    assert "Did you mean s02" in sidlab("remove", "model", "S02", status=1).err


def test_speech_given_in_two_parts_adds_up(voices, said):
    whole = Identifier.train("whole", voices / "speakers", QUICK)
    parts = Identifier(shutil.copy("whole", "parts"))
    whole.enroll("new", said("s20", 0, 1, 2, 3))
    parts.enroll("new", said("s20", 0, 1))
    parts.enroll("new", [soundfile.read(path, dtype="int16")[0] for path in said("s20", 2, 3)], rate=8000)
    one, other = (dict(each.identify(*said("s20", 9)).ranking) for each in (whole, parts))
    assert one == pytest.approx(other, abs=1e-3)


def test_two_enrolments_at_once_lose_neither(start, finish, model, said):
    for process in [start("sidlab", "enroll", "model", name, *said(name, 0, 1)) for name in STRANGERS[:3]]:
        finish(process)
    assert set(Identifier("model").speakers) == {*ENROLLED, *STRANGERS[:3]}


@pytest.mark.parametrize(
    ("system", "speaker"), [("MAP+MCE", "new"), ("GMM", "s02"), ("Z", "new")], ids=["mce", "more", "z"]
)
def test_a_system_that_needs_the_earlier_speech_says_to_retrain(said, system, speaker):
    z = '+system.Z={_target_:sidlab.stages.scoring.combination.Normalised,system:"${system.MAP}",norm:z}'
    source = {name: said(name, *range(6)) for name in ENROLLED[2:5]}
    model = Identifier.train("model", source, [z, f"system={system}", "ubm.mixtures=8", "mce.epochs=1"])
    with pytest.raises(SidlabError, match="Retrain"):
        model.enroll(speaker, said("s20", 0, 1))
    model.remove("s03")
    assert {name for name, _ in Identifier("model").identify(*said("s02", 9)).ranking} == {"s02", "s04"}


@pytest.mark.parametrize("system", ["LR_3", "FRS+RSS"])
def test_a_saved_system_scores_as_in_its_experiment(sidlab, small, system):
    stored = np.load(run([*small, f"system={system}"]).folder / f"scores/{system}/seed0_clean.npz")
    assert "ubm: computed" in sidlab("save", "model", *small, f"system={system}").err  # for the estimate
    test = next(one for one in Demo(6, 6)().utterances if one.id == stored["utterances"][0])
    ranking = Identifier("model").identify(test.audio.read(8000), 8000).ranking
    assert dict(ranking) == dict(zip(stored["speakers"], stored["scores"][0], strict=True))


def test_the_command_line_answers_the_good_files_among_bad_ones(sidlab, model, said, monkeypatch):
    Path("bad.wav").write_text("not audio")
    files = [*said("=1+1", 0), "bad.wav", "absent.wav", *said("김민수", 0)]
    outcome = sidlab("identify", "model", *files, "--top", "2", status=1)
    rows = list(csv.DictReader(outcome.out.splitlines()))
    assert list(rows[0]) == ["path", "speaker", "score"]
    assert [row["speaker"] for row in rows[::2]] == ["'=1+1", "김민수"]
    assert float(rows[0]["score"]) > float(rows[1]["score"])
    assert "bad.wav" in outcome.err
    assert "absent.wav" in outcome.err
    records = json.loads(sidlab("identify", "--json", "model", *files, status=1).out)
    assert [record.get("speaker") for record in records] == ["=1+1", None, None, "김민수"]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "," not in sidlab("identify", "model", files[0]).out


@pytest.mark.parametrize("name", ["unknown", " Unknown", "", "a\nb"])
def test_some_names_are_refused(model, said, name):
    with pytest.raises(SidlabError, match="No speaker can be called"):
        model.enroll(name, said("s20", 0))
    with pytest.raises(SidlabError, match="No speaker can be called"):
        Identifier.train("other", {name: said("s20", 0), "b": said("s21", 0)})


def test_nothing_is_overwritten_unasked(sidlab, model, voices):
    before = model.path.read_bytes()
    assert "--overwrite" in sidlab("train", "model", voices / "speakers", status=1).err
    assert "absent.wav" in sidlab("enroll", "model", "new", "absent.wav", status=1).err
    assert model.path.read_bytes() == before
    sidlab("train", "model", voices / "speakers", "--overwrite", *QUICK)
    assert Identifier("model").system == "FULL"


def rewritten(path, change):
    arrays = archive.read(path, "sidlab model")
    manifest = json.loads(arrays["manifest"].tobytes())
    change(manifest)
    archive.write(
        path, arrays | {"manifest": np.frombuffer(json.dumps(manifest).encode(), "u1")}, "sidlab model"
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format=model_file.FORMAT + 1), "Upgrade sidlab"),
        (lambda manifest: manifest["speakers"].pop(), "damaged"),
        (lambda manifest: manifest.pop("rate"), "damaged"),
        (lambda manifest: manifest.update(system={"_target_": "my_parts.Thing"}), "--trust"),
    ],
)
def test_a_newer_or_inconsistent_model_is_refused(model, change, message):
    rewritten(model.path, change)
    with pytest.raises(SidlabError, match=message):
        Identifier("model")


def test_damage_anywhere_is_refused_or_harmless():
    content = (Path(__file__).parent / "version_1_models/robust.sidlab").read_bytes()
    samples, rng = np.sin(np.arange(4000) ** 1.3), np.random.default_rng(0)
    expected = Identifier(Path(__file__).parent / "version_1_models/robust.sidlab").identify(samples, 8000)
    refused = 0
    for place in [
        *rng.integers(len(content), size=20),
        *rng.integers(len(content) - 2000, len(content), 100),
    ]:
        Path("model").write_bytes(content[:place] + bytes([content[place] ^ 0x41]) + content[place + 1 :])
        try:
            assert Identifier("model").identify(samples, 8000) == expected
        except SidlabError as error:
            refused += "damaged" in str(error)
    assert refused > 50


def test_the_version_1_file_still_gives_its_scores():
    """It holds the default system, made small, and the demo's first ten voices."""
    model = Identifier(shutil.copy(Path(__file__).parent / "version_1_models/robust.sidlab", "model"))
    expected = json.loads((Path(__file__).parent / "version_1_models/robust.json").read_text())
    spoken = Demo(11, 10)().utterances
    assert dict(model.identify(spoken[9].audio.read(8000), 8000).ranking) == pytest.approx(
        expected["scores"], abs=0.01
    )
    assert model.threshold == pytest.approx(expected["threshold"])
    model.enroll("new", [one.audio.read(8000) for one in spoken[100:109]], 8000)
    assert model.identify(spoken[109].audio.read(8000), 8000, closed_set=True).speaker == "new"


def test_the_examples_in_the_docs_run(voices, said):
    shutil.copytree(voices / "speakers", "speakers")
    for name, path in zip(("ada-1.wav", "ada-2.wav", "call.wav"), said("s20", 0, 1, 2), strict=True):
        shutil.copy(path, name)
    examples = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/identify.md").read_text(), re.S
    )
    names = {}
    exec("\n".join(examples), names)
    assert names["answer"].speaker == "Ada"


def test_a_long_pause_changes_little(model, said):
    samples = soundfile.read(*said("s05", 9))[0]
    hiss = np.random.default_rng(0).normal(0, 1e-4, 30 * 8000)
    plain, padded = (model.identify(sound, 8000) for sound in (samples, np.append(samples, hiss)))
    assert padded.speaker == plain.speaker == "s05"
    assert padded.score > 0.8 * plain.score


def test_slips_in_enrolment_change_nothing(sidlab, model, said):
    soundfile.write("fan.wav", np.random.default_rng(0).normal(0, 0.1, 24000), 8000)
    soundfile.write("copy.flac", *soundfile.read(*said("s05", 0), dtype="int16"))
    before = model.speakers
    sidlab("enroll", "model", "s05", "copy.flac")
    assert "already enrolled, as s05" in sidlab("enroll", "model", "new", "copy.flac", status=1).err
    assert "Use that spelling" in sidlab("enroll", "model", "S05", *said("s05", 9), status=1).err
    assert "no voice" in sidlab("enroll", "model", "fan", "fan.wav", status=1).err
    assert "name comes before" in sidlab("enroll", "model", *said("s20", 0, 1), status=1).err
    assert Identifier("model").speakers == before


def test_no_copy_of_held_out_speech_flatters_the_estimate(said):
    def held_out_scores(*rows):
        Path("list.csv").write_text("\n".join(["path,speaker,role", *rows]))
        Identifier.train("model", "list.csv", ["system=MAP_2X", "ubm.mixtures=8"], overwrite=True)
        return archive.read(Path("model"), "sidlab model")["calibration/best"].tolist()

    rows = {"plain": [], "copy": [], "refine": []}
    for name in ENROLLED[2:5]:
        for number in 0, 1:
            speech = np.concatenate(
                [soundfile.read(path, dtype="int16")[0] for path in said(name, *range(number, 10, 2))]
            )
            for kind, suffix, role in (
                ("plain", "wav", "enroll"),
                ("copy", "flac", "enroll"),
                ("refine", "wav", "refine"),
            ):
                soundfile.write(f"{name}{number}.{suffix}", speech, 8000)
                rows[kind].append(f"{name}{number}.{suffix},{name},{role}")
    expected = held_out_scores(*rows["plain"])
    assert held_out_scores(*rows["plain"], *rows["copy"]) == pytest.approx(expected, abs=1e-4)
    assert held_out_scores(*rows["plain"], *rows["refine"]) == pytest.approx(expected, abs=1e-4)


def test_saved_names_can_be_typed(sidlab, record):
    record("odd", [unicodedata.normalize("NFD", "김민수"), "Bob ", "c"])
    sidlab("save", "model", "corpus=folder", "corpus.path=odd", *QUICK)
    assert set(Identifier("model").speakers) == {"김민수", "Bob", "c"}


def test_training_enrols_the_held_out_speech_too(said):
    source = {name: said(name, *range(6)) for name in ENROLLED[2:5]}
    trained = Identifier.train("trained", source, QUICK)
    again = Identifier(shutil.copy("trained", "again"))
    again.remove("s03")
    again.enroll("s03", source["s03"])
    one, other = (dict(each.identify(*said("s03", 9)).ranking) for each in (trained, again))
    assert one == pytest.approx(other, abs=1e-3)

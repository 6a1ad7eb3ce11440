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
from sidlab.stages.corruption.filters import band_pass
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
    return Identifier.train(voices / "robust.sidlab", voices / "speakers", ["system=ROBUST"]).path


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
    assert np.mean([model.identify(path).speaker != "unknown" for path in strangers]) <= 0.1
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
    out = (outcome := sidlab("train", "model", "two")).out
    assert "Training ROBUST in place of NEURAL" in outcome.err  # no network can be had
    assert "Two speakers do not show how alike strangers sound" in out
    assert "held-out utterances, passed through generated rooms" in out
    assert "cannot reject strangers" in sidlab("identify", "model", *said("s20", 9)).err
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
    for name in (name for name in before if name.startswith(("ubm", "speakers", "models"))):
        np.testing.assert_equal(after[name], before[name])
    assert model.path.stat().st_mode & 0o777 == 0o600
    assert "Did you mean s02" in sidlab("remove", "model", "S02", status=1).err


def test_speech_given_in_two_parts_adds_up(voices, said):
    whole = Identifier.train("whole", voices / "speakers", QUICK)
    parts = Identifier(shutil.copy("whole", "parts"))
    whole.enroll("new", said("s20", 0, 1, 2, 3))
    parts.enroll("new", said("s20", 0, 1))
    parts.enroll("new", [soundfile.read(path, dtype="int16")[0] for path in said("s20", 2, 3)], rate=8000)
    one, other = (dict(each.identify(*said("s20", 9)).ranking) for each in (whole, parts))
    assert one == pytest.approx(other, abs=1e-2)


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
    gallery = model_file.load(Path("model"), trust=False)
    raw = gallery.raw_scores([[member.input(test.audio.read(8000), 8000)] for member in gallery.members])
    assert dict(zip(gallery.recordings, raw[0], strict=True)) == dict(
        zip(stored["speakers"], stored["scores"][0], strict=True)
    )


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
    precious = Path(shutil.copy(voices / "all/s20/0.wav", "precious.wav"))
    assert "no sidlab model" in sidlab("train", precious, voices / "speakers", "--overwrite", status=1).err
    assert precious.read_bytes() == (voices / "all/s20/0.wav").read_bytes()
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
        (lambda manifest: manifest.update(rate=0), "rate cannot be 0"),
        (lambda manifest: manifest["system"].update(scorer={"_part_": "mfcc"}), "damaged|Scorer"),
        (lambda manifest: manifest["system"]["front_end"].update(filters=50), "damaged"),
        (lambda manifest: manifest["system"].update(_part_="future"), "Upgrade sidlab"),
        (
            lambda manifest: manifest.update(system={"_target_": "sidlab.stages.audio.raw.RawFormat"}),
            "--trust",
        ),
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
    shutil.copy("call.wav", "meeting.wav")
    exec("\n".join(examples), names)
    assert names["answer"].speaker == "Ada"


def test_a_long_pause_changes_little(model, said):
    samples = soundfile.read(*said("s05", 9))[0]
    hiss = np.random.default_rng(0).normal(0, 1e-4, 30 * 8000)
    plain, padded = (model.identify(sound, 8000) for sound in (samples, np.append(samples, hiss)))
    assert padded.speaker == plain.speaker == "s05"
    assert padded.score == pytest.approx(plain.score, abs=0.3)


def test_slips_in_enrolment_change_nothing(sidlab, model, said):
    soundfile.write("fan.wav", np.random.default_rng(0).normal(0, 0.1, 24000), 8000)
    soundfile.write("copy.flac", *soundfile.read(*said("s05", 0), dtype="int16"))
    before = model.speakers
    sidlab("enroll", "model", "s05", "copy.flac")
    assert "already enrolled, as s05" in sidlab("enroll", "model", "new", "copy.flac", status=1).err
    assert "no voice" in sidlab("enroll", "model", "fan", "fan.wav", status=1).err
    assert "name comes before" in sidlab("enroll", "model", *said("s20", 0, 1), status=1).err
    assert Identifier("model").speakers == before
    assert "It sounds like s05" in sidlab("enroll", "model", "S05", *said("s05", 8, 9)).out
    assert "sounds like" not in sidlab("enroll", "model", "s06", *said("s06", 8, 9)).out


def test_no_copy_of_held_out_speech_flatters_the_estimate(said):
    def held_out_scores(*rows):
        Path("list.csv").write_text("\n".join(["path,speaker,role", *rows]))
        Identifier.train("model", "list.csv", ["system=MAP_2X", "ubm.mixtures=8"], overwrite=True)
        return archive.read(Path("model"), "sidlab model")["held_out/best"].tolist()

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
    one, other = (model_file.load(each.path, False).members[0].enrolments for each in (trained, again))
    np.testing.assert_allclose(one["first"][[0, 2, 1]], other["first"], atol=1e-3)


@pytest.mark.parametrize("system", ["GMM", "MAP+MCE"])
def test_speech_kept_for_validation_is_not_listed_as_enrolled(said, system):
    source = {name: said(name, *range(5)) for name in ENROLLED[2:5]}
    model = Identifier.train("model", source, [f"system={system}", "ubm.mixtures=4", "mce.epochs=1"])
    assert model.speakers["s02"] == pytest.approx(sum(soundfile.info(p).duration for p in source["s02"][:4]))


def test_a_saved_model_lists_all_the_speech_that_it_holds(sidlab, record):
    record("corpus", "abc", 20)
    overrides = ["experiment=mce", "corpus=folder", "corpus.path=corpus", "system=MAP_2X", "ubm.mixtures=4"]
    model = Identifier.from_experiment("model", overrides)
    both_halves = [f"corpus/a/{number}.wav" for number in (0, 1, 10, 11)]
    assert model.speakers["a"] == pytest.approx(sum(soundfile.info(path).duration for path in both_halves))
    assert "enrolled already" in sidlab("enroll", "model", "a", both_halves[3]).out


def test_the_fast_mode_gives_a_model_exact_scores(voices, said):
    exact, fast = (
        Identifier.train(mode, voices / "speakers", [*QUICK, f"scoring={mode}"]) for mode in ("exact", "fast")
    )
    assert fast.identify(*said("s05", 9)) == exact.identify(*said("s05", 9))


def test_the_same_sound_gives_the_same_answer_at_any_scale(said):
    source = {name: said(name, *range(4)) for name in ENROLLED[2:6]}
    model = Identifier.train("model", source, [*QUICK, "front_end=mfcc39"])  # which holds the log energy
    samples = soundfile.read(*said("s05", 9))[0]
    expected = dict(model.identify(samples, 8000).ranking)
    for same in samples * 1e-6, samples * 2**15, samples[None], np.column_stack([samples, -samples]):
        assert dict(model.identify(same, 8000).ranking) == pytest.approx(expected, abs=1e-2)


def test_unknown_has_its_reason_and_the_operating_point_moves(sidlab, model, said):
    samples = soundfile.read(*said("s05", 9))[0]
    assert model.identify(samples, 8000).reason is None
    assert model.identify(np.zeros(8000), 8000).reason == "no speech"
    assert model.identify(np.pad(samples[2400:4800], 4000), 8000).reason == "too short"
    strict = sidlab("identify", "model", *said("s05", 9), "--false-accepts", "1e-30")
    assert (",unknown," in strict.out, "nobody close enough" in strict.err) == (True, True)
    strangers = [path for name in STRANGERS for path in said(name, 0, 1)]
    accepted = [
        sum(not model.identify(p, false_accepts=rate).reason for p in strangers) for rate in (0.01, 0.6)
    ]
    assert accepted[0] < accepted[1]
    with pytest.raises(SidlabError, match="between 0 and 1"):
        model.identify(samples, 8000, false_accepts=5)


def test_a_speaker_enrolled_later_by_telephone_is_normalised_too(model, said):
    def by_telephone(paths):
        return [band_pass(soundfile.read(path, dtype="float32")[0], 8000, 350, 3300) for path in paths]

    model.enroll("caller", by_telephone(said(STRANGERS[0], *range(8))), 8000)
    calls = by_telephone(path for name in STRANGERS[1:] for path in said(name, 0, 1))
    scores = [dict(model.identify(call, 8000).ranking)["caller"] for call in calls]
    assert np.mean(scores) < 1.7  # 2.5 if the newcomer gets no offset


def test_folders_stand_for_their_files(sidlab, model, voices):
    sidlab("enroll", "model", "new", voices / "all/s20")
    assert sidlab("identify", "model", voices / "all/s20").out.count(",new,") == 10
    Path("empty").mkdir()
    partly = sidlab("identify", "model", "empty", voices / "all/s20", status=1)
    assert ("no audio in empty" in partly.err, partly.out.count(",new,")) == (True, 10)
    assert "no audio in empty" in sidlab("enroll", "model", "new", "empty", status=1).err


def test_speech_that_a_role_keeps_out_is_counted(sidlab, record):
    record("given/train", ["Ann", "Bob"], 4)
    for name in "Ann", "Bob":
        Path("given/dev", name).mkdir(parents=True)
        Path("given/train", name, "3.wav").rename(f"given/dev/{name}/3.wav")
    trained = sidlab("train", "m", "given", "system=FULL", "ubm.mixtures=2")
    assert "2 recordings have the role validate, so they are not enrolled" in trained.err


def test_a_timeline_says_who_speaks_when(sidlab, model, said):
    order = ["s03", "s20", "s04", "s03"]
    turns = [np.concatenate([soundfile.read(path)[0] for path in said(name, 8, 9, 7)]) for name in order]
    soundfile.write("a meeting.wav", np.concatenate(turns), 8000)
    changes = np.cumsum([len(turn) for turn in turns])[:-1] / 8000
    rows = list(csv.DictReader(sidlab("identify", "model", "a meeting.wav", "--timeline").out.splitlines()))
    assert list(rows[0]) == ["path", "start", "end", "speaker", "score"]
    assert [row["speaker"] for row in rows] == ["s03", "unknown", "s04", "s03"]
    assert [float(row["start"]) for row in rows[1:]] == pytest.approx(changes, abs=1)

    rttm = sidlab("identify", "model", "a meeting.wav", "--rttm", "--picture", "who.png").out
    fields = [line.split() for line in rttm.splitlines()]
    assert {(len(line), line[1]) for line in fields} == {(10, "a%20meeting")}
    assert [line[7] for line in fields] == [row["speaker"] for row in rows]
    assert Path("who.png").read_bytes().startswith(b"\x89PNG")
    assert (
        "Name a new file"
        in sidlab("identify", "model", "a meeting.wav", "--picture", "who.png", status=1).err
    )
    [record] = json.loads(sidlab("identify", "model", "a meeting.wav", "--timeline", "--json").out)
    assert record["turns"][0]["end"] == pytest.approx(model.timeline("a meeting.wav")[0].end, abs=1e-3)
    assert "several voices" in sidlab("identify", "model", "a meeting.wav").err
    assert not model.identify(turns[0], 8000).notes
    assert model.timeline(np.zeros(8000), 8000) == []


def test_whole_sessions_are_held_out_where_there_are_any(sidlab, said):
    rows = [f"{said(name, n)[0]},{name},{n // 4}" for name in ENROLLED[2:5] for n in range(6)]
    Path("list.csv").write_text("\n".join(["path,speaker,session", *rows]))
    assert "6 held-out utterances, from other sessions" in sidlab("train", "model", "list.csv", *QUICK).out


def test_the_open_set_experiment_measures_what_identify_answers(voices, said):
    roles = [(name, n, "enroll") for name in ENROLLED for n in range(8)]
    tests = [(name, 9, "test") for name in ENROLLED[:4] + STRANGERS[:2]]
    rows = [f"{said(name, n)[0]},{name},{role}" for name, n, role in roles + tests]
    Path("list.csv").write_text("\n".join(["path,speaker,role", *rows]))
    folder = run(["experiment=open_set", "corpus=csv", "corpus.path=list.csv", *QUICK, "noise.snr=[]"]).folder
    stored, model = np.load(folder / "scores/FULL/seed0_clean.npz"), Identifier.train("m", "list.csv", QUICK)
    assert stored["thresholds"] == pytest.approx([model.threshold] * len(tests))
    for path, scores in zip(stored["utterances"], stored["scores"], strict=True):
        expected = dict(zip(stored["speakers"], scores, strict=True))
        assert dict(model.identify(str(path)).ranking) == pytest.approx(expected, abs=1e-4)


def test_a_terminated_training_leaves_nothing_behind(start, voices, monkeypatch):
    Path("tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("tmp").absolute()))
    process = start("sidlab", "train", "model", voices / "speakers", "system=ROBUST")
    assert any("computed" in line for line in process.stderr)
    process.kill()
    process.communicate()
    assert process.returncode < 0
    assert [path.name for path in Path().rglob("*") if path.is_file()] == [".model.lock"]


class TestOnEmbeddings:
    @pytest.fixture
    def network(self, tiny_network, monkeypatch):
        Path("data/models").mkdir(parents=True)
        monkeypatch.setenv("SIDLAB_DATA", "data")
        return Path(shutil.copy(tiny_network, "data/models/campplus.onnx"))

    def test_the_default_is_neural_and_its_file_needs_nothing_beside_it(self, network, sidlab, voices, said):
        assert "NEURAL, 14 speakers" in sidlab("train", "model", voices / "speakers").out
        network.unlink()
        model = Identifier("model")
        model.enroll("new", said("s20", *range(6)))
        assert model.identify(*said("s20", 0), closed_set=True).speaker == "new"

    def test_a_grown_model_is_one_trained_at_once(self, network, said):
        source = {name: said(name, *range(4)) for name in ENROLLED[2:8]}
        whole = Identifier.train("whole", source)
        grown = Identifier.train("grown", dict(list(source.items())[:3]))
        for name in ENROLLED[5:8]:
            grown.enroll(name, source[name])
        assert grown.threshold == pytest.approx(whole.threshold, abs=0.05)
        one, other = (dict(each.identify(*said("s06", 9)).ranking) for each in (whole, grown))
        assert one == pytest.approx(other, abs=0.1)

    def test_one_recording_can_be_taken_out(self, network, sidlab, said, model):
        assert "one model for all" in sidlab("remove", "model", "s02", *said("s02", 0), status=1).err
        before = Identifier.train("neural", {name: said(name, 0, 1, 2) for name in ENROLLED[2:6]})
        sidlab("enroll", "neural", "s02", *said("s20", 0))
        sidlab("remove", "neural", "s02", *said("s20", 0))
        one, other = (dict(each.identify(*said("s02", 9)).ranking) for each in (Identifier("neural"), before))
        assert one == pytest.approx(other, abs=1e-3)
        assert "not among" in sidlab("remove", "neural", "s02", *said("s20", 0), status=1).err

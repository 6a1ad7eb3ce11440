"""`sidlab audio`: the speech exactly as systems are given it, and the same as Kaldi data folders."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from sidlab.pipeline.runs.folder import as_file_name
from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.steps.corruption import Waveforms
from sidlab.stages.corpora.manifest import Split, Utterance
from sidlab.stages.corpora.trial_lists import Trial
from sidlab.stages.corpora.trials import ListedSplit
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.results import Trials
from sidlab.stages.reporting.kaldi import field, trials_text
from sidlab.stages.reporting.listed_scores import labels_text
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32

_FAINTEST_PEAK, _NEW_PEAK = 0.001, 0.9


def export_audio(folder: Path, overrides: Sequence[str], tests: int | None) -> int:
    """Write the training speech, and the first tests of each condition. Returns the number of utterances."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SidlabError(f"{folder} is not empty. Name a new folder.")
    plan = Plan.of(overrides)
    plan.make([plan.report.corpus, *plan.stages()["corruption"]])
    try:
        return _export_training(folder, plan) + _export_tests(folder, plan, tests)
    except OSError as error:
        raise SidlabError(
            f"Cannot write {folder}: {error.strerror}. Remove what it holds, then free some space, "
            "name another folder or ask for fewer --tests."
        ) from error


def _export_training(folder: Path, plan: Plan) -> int:
    training = {role: each for role, each in plan.graph.speech.items() if role != "test" and each.utterances}
    for role, speech in training.items():
        names = [one.id for one in speech.utterances]
        _write_set(folder, role, speech.utterances, names, speech.read, speech.rate)
    return sum(len(speech.utterances) for speech in training.values())


def _export_tests(folder: Path, plan: Plan, tests: int | None) -> int:
    conditions = [(seed, each) for seed, conditions in plan.conditions.items() for each in conditions]
    chosen = conditions[0][1].speech.utterances[:tests]
    ids, trials = [one.id for one in chosen], _trials(plan.graph.split, chosen)
    for seed, condition in conditions:
        name = f"seed{seed}_{as_file_name(str(condition))}"
        names = [f"{test}_{noise}" for test, noise in zip(ids, condition.noises, strict=False)]
        read = partial(_samples, condition.waveforms(plan.runner.load))
        _write_set(folder, name, chosen, names, read, condition.speech.rate)
        (folder / "kaldi" / name / "trials").write_bytes(trials)
    return len(conditions) * len(chosen)


def _trials(split: Split, chosen: Sequence[Utterance]) -> bytes:
    ids, speakers = tuple(one.id for one in chosen), tuple(one.speaker for one in chosen)
    if not isinstance(split, ListedSplit):
        return trials_text(Trials(split.speakers, ids, speakers, {})).encode()
    listed = zip(split.trials, split.pairs[:, 1].tolist(), strict=True)
    return labels_text(
        [Trial(field(each.model), field(ids[test]), each.target) for each, test in listed if test < len(ids)]
    )


def _samples(waveforms: Waveforms, test: int) -> Float32:
    return waveforms(test)[0]


def _write_set(
    folder: Path,
    name: str,
    utterances: Sequence[Utterance],
    file_names: Sequence[str],
    read: Callable[[int], Float32],
    rate: int,
) -> None:
    """Floating-point WAV is exact and does not clip, but Kaldi reads only 16 bits."""
    exact, data = folder / name, (folder / "kaldi" / name).absolute()
    for place in exact, data / "wav":
        place.mkdir(parents=True)

    def write(number: int) -> Path:
        samples, file = read(number), as_file_name(f"{file_names[number]}.wav")
        _write_wav(exact / file, samples, rate, "FLOAT")
        if (peak := np.abs(samples).max()) and not _FAINTEST_PEAK <= peak <= 1:
            samples = samples / peak * _NEW_PEAK
        _write_wav(data / "wav" / file, samples, rate, "PCM_16")
        return data / "wav" / file

    paths = thread_map(write, range(len(utterances)), f"writing {name}")
    for table, rows in _kaldi_tables(utterances, paths).items():
        lines = (f"{key} {value}\n" for key, value in sorted(rows.items()))
        (data / table).write_bytes("".join(lines).encode())


def _write_wav(path: Path, samples: Float32, rate: int, subtype: str) -> None:
    """Through memory, since libsndfile does not say that the disk is full."""
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format="WAV")
    path.write_bytes(file.getbuffer())


def _kaldi_tables(utterances: Sequence[Utterance], paths: Sequence[Path]) -> dict[str, dict[str, str]]:
    speakers = {field(one.id): field(one.speaker) for one in utterances}
    spoken: dict[str, list[str]] = {}
    for utterance, speaker in sorted(speakers.items()):
        spoken.setdefault(speaker, []).append(utterance)
    tables = {
        "wav.scp": dict(zip(speakers, map(str, paths), strict=True)),
        "utt2spk": speakers,
        "spk2utt": {speaker: " ".join(own) for speaker, own in spoken.items()},
    }
    if all(one.sex for one in utterances):
        tables["spk2gender"] = {field(one.speaker): str(one.sex) for one in utterances}
    if all(one.session for one in utterances):
        tables["utt2session"] = {field(one.id): field(str(one.session)) for one in utterances}
    return tables

"""`sidlab audio`: the tests, exactly as the systems heard them."""

from collections.abc import Sequence
from pathlib import Path

import soundfile

from sidlab.pipeline.runs.folder import as_file_name
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import progress


def export_audio(folder: Path, overrides: Sequence[str], tests: int) -> int:
    """Write the first tests of each condition as floating-point WAV, which does not clip."""
    if folder.exists() and any(folder.iterdir()):
        raise SidlabError(f"{folder} is not empty. Name a new folder.")
    plan = Plan.of(overrides)
    plan.make([plan.report.corpus])
    conditions = [(seed, each) for seed, conditions in plan.conditions.items() for each in conditions]
    written = 0
    with progress("writing audio", len(conditions)) as advance:
        for seed, condition in conditions:
            hear, place = (
                condition.waveforms(plan.runner.load),
                folder / f"seed{seed}_{as_file_name(str(condition))}",
            )
            place.mkdir(parents=True)
            for number, test in enumerate(condition.speech.utterances[:tests]):
                name = as_file_name(f"{test.id}_{condition.noises[number]}.wav")
                soundfile.write(place / name, hear(number)[0], plan.experiment.rate, "FLOAT")
                written += 1
            advance(1)
    return written

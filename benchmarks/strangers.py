"""What `sidlab identify` answers, by the size of the model: `python -m benchmarks.strangers [PART ...]`.

Models of each size are drawn from one large model by removing speakers, which for NEURAL gives the
model that training on just those speakers would. Everyone else is a stranger.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.commands import empty_folder
from benchmarks.tables import show
from sidlab.pipeline import Identifier
from sidlab.pipeline.identify import model_file
from sidlab.pipeline.runs.plan import Plan
from sidlab.stages.corpora.manifest import Split, Utterance
from sidlab.stages.corruption.codecs import through_codec
from sidlab.stages.corruption.filters import band_pass
from sidlab.stages.features.vad import speech_segments
from sidlab.stages.gallery import cohort
from sidlab.stages.gallery.calibrating import calibrated
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.gallery.identification import SHORTEST_SECONDS
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32

Change = Callable[[Float32, int], Float32]


def _telephone(samples: Float32, rate: int) -> Float32:
    return through_codec(band_pass(samples, rate, 300, 3400), rate, "gsm")


_CONDITIONS: dict[str, Change] = {
    "clean": lambda samples, rate: samples,
    "telephone": _telephone,
    "1 s": lambda samples, rate: samples[rate : 2 * rate],
}


def main() -> None:
    with empty_folder():
        for part in sys.argv[1:] or _PARTS:
            _PARTS[part]()


def split_of(*overrides: str) -> Split:
    return Plan.of([*overrides, "system=FULL", "noise.snr=[]"]).graph.split


def sounds_of(utterances: Sequence[Utterance], rate: int) -> dict[str, list[Float32]]:
    sounds: dict[str, list[Float32]] = {}
    for one in utterances:
        sounds.setdefault(one.speaker, []).append(one.audio.read(rate))
    return sounds


def _by_size(title: str, split: Split, rate: int, sizes: dict[int, int]) -> None:
    with patch.object(cohort, "_MOST_VECTORS", 10_000):  # so that every small model has its full cohort
        Identifier.train(title, sounds_of(split.roles["enroll"], rate), ["system=NEURAL"], rate=rate)
    whole, tests = model_file.load(Path(title), trust=False), split.roles["test"]
    scorers = {name: _scorer(whole, tests, change) for name, change in _CONDITIONS.items()}
    spoken_by, names, rng = (
        np.array([one.speaker for one in tests]),
        np.array(split.speakers),
        np.random.default_rng(0),
    )

    def rows() -> Iterator[list[object]]:
        for size, draws in sizes.items():
            accepted, named = ({name: [] for name in scorers} for _ in range(2))
            for _ in range(draws):
                kept = np.isin(names, rng.choice(names, size, replace=False))
                gallery = whole.only(kept)
                gallery = calibrated(replace(gallery, cohort=gallery.cohort[:200]))
                known = np.isin(spoken_by, names[kept])
                for name, scorer in scorers.items():
                    scores = scorer(gallery)
                    passed = scores.max(axis=1) >= gallery.threshold()
                    accepted[name] += passed[~known].tolist()
                    named[name] += (passed & (names[kept][scores.argmax(axis=1)] == spoken_by))[
                        known
                    ].tolist()
            shares = [f"{100 * np.mean(found[name]):.1f}" for name in scorers for found in (accepted, named)]
            yield [size, draws, *shares]

    header = [f"{name}: {measure}" for name in scorers for measure in ("accepted", "named")]
    show(f"NEURAL on {title}, in percent", ["speakers", "models", *header], rows())


def _scorer(whole: Gallery, tests: Sequence[Utterance], change: Change) -> Callable[[Gallery], Float32]:
    """`identify`'s steps, with each test's vectors extracted once for all the models."""
    rate, [member] = whole.rate, whole.members

    def windows(one: Utterance) -> list[tuple[dict, float, float]]:
        samples = change(one.audio.read(rate), rate)
        speech = whole.selection(samples, rate, speech_segments(samples, rate))
        if len(speech) < SHORTEST_SECONDS * rate:
            return []
        each = map(whole.selection.at_level, whole.selection.windows(speech, rate))
        return [(member.input(x, rate), cohort.bandwidth(x, rate), len(x) / rate) for x in each]

    found = thread_map(windows, tests, "tests")
    inputs, bandwidths, seconds = zip(*(window for own in found for window in own), strict=True)
    shares = np.repeat(np.eye(len(tests)), list(map(len, found)), axis=1)
    counts = shares.sum(axis=1, keepdims=True)

    def scores(gallery: Gallery) -> Float32:
        each = gallery.normalisation(gallery.raw_scores([inputs]), np.array(bandwidths), np.array(seconds))
        return np.where(counts, shares @ each / np.maximum(counts, 1), -np.inf)

    return scores


def _librispeech() -> None:
    split = split_of("corpus=librispeech", "protocol=sessions")
    _by_size("LibriSpeech's other chapters", split, 16000, {3: 200, 20: 40})


def _speechocean() -> None:
    _by_size("speechocean762", split_of("corpus=speechocean762"), 8000, {3: 200, 20: 40, 150: 5})


def _as_used() -> None:
    """Through `Identifier` alone: 30 of LibriSpeech's speakers, with the other 10 as strangers."""
    split = split_of("corpus=librispeech", "protocol=sessions")
    sounds = sounds_of(split.roles["enroll"], 16000)
    enrolled = [name for number, name in enumerate(sounds) if number % 4]
    tests = [(one.speaker, one.audio.read(16000)) for one in split.roles["test"]]

    def row(title: str, model: Identifier, change: Change = _CONDITIONS["clean"]) -> list[str]:
        answers = thread_map(lambda test: model.identify(change(test[1], 16000), 16000).speaker, tests)
        pairs = [(name, answer) for (name, _), answer in zip(tests, answers, strict=True)]
        named = np.mean([answer == name for name, answer in pairs if name in model.speakers])
        accepted = np.mean([answer != "unknown" for name, answer in pairs if name not in model.speakers])
        return [title, f"{model.estimate.identified or 0:.1f}", f"{100 * named:.1f}", f"{100 * accepted:.1f}"]

    def rows() -> Iterator[list[str]]:
        for system in "NEURAL", "ROBUST":

            def trained(file: str, names: Sequence[str], system: str = system) -> Identifier:
                source = {name: sounds[name] for name in names}
                return Identifier.train(f"{system} {file}", source, [f"system={system}"], rate=16000)

            yield row(f"{system}, trained at once", model := trained("whole", enrolled))
            yield row(f"{system}, tested by telephone", model, _telephone)
            model.remove(enrolled[0])
            model.enroll(enrolled[0], [_telephone(each, 16000) for each in sounds[enrolled[0]]], 16000)
            yield row(f"{system}, the same with one speaker enrolled by telephone", model, _telephone)
            grown = trained("grown", enrolled[:10])
            for name in enrolled[10:]:
                grown.enroll(name, sounds[name], 16000)
            yield row(f"{system}, trained on 10 and 20 enrolled", grown)

    show("LibriSpeech's other chapters, in percent", ["model", "train says", "named", "accepted"], rows())


_PARTS = {"librispeech": _librispeech, "speechocean762": _speechocean, "as_used": _as_used}

if __name__ == "__main__":
    main()

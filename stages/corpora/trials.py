"""The protocol of a trial list, which says what is enrolled, what is tested, and against what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sidlab.stages.corpora.background import capped, of_another_corpus
from sidlab.stages.corpora.checks import MOST_SPEAKERS
from sidlab.stages.corpora.durations import shortened
from sidlab.stages.corpora.manifest import ROLES, Corpus, Roles, Split, Utterance
from sidlab.stages.corpora.protocol import Seconds
from sidlab.stages.corpora.readers.choice import read_corpus
from sidlab.stages.corpora.trial_lists import Ids, Trial, lines_of, read_trials
from sidlab.stages.embeddings.labels import numbered
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import counted, refuse, some_of
from sidlab.stages.types import Count, Integers

Models = Mapping[str, Sequence[Utterance]]


@dataclass(frozen=True)
class ListedSplit(Split):
    """Its "speakers" are the list's models, and an enrolment utterance has its model as its speaker."""

    trials: Sequence[Trial]  # as the list spells them
    pairs: Integers  # trials × 2: the model's place among `speakers`, and the test's among the tests
    spoken_by: Integers  # trials × 2: numbers for the real speakers of the model and the test


@dataclass(frozen=True)
class TrialList:
    path: str | None = None
    enrolment: str | None = None  # a spk2utt file, or a corpus such as a Kaldi data folder
    enroll_seconds: Seconds | None = None
    test_seconds: Seconds | None = None
    background: str | None = None  # another corpus. None is this one's unlisted speakers.
    background_utterances: Count = 20

    def __call__(self, corpus: Corpus, with_background: bool = True) -> ListedSplit:
        if self.path is None:
            raise SidlabError("Set protocol.path to a VoxCeleb or Kaldi trial list.")
        path = Path(self.path).expanduser()
        trials = read_trials(path)
        models, named = self._found(corpus, trials, path)
        tests = sorted(set(named.values()), key=lambda one: (one.speaker, one.id))
        listed = {one.speaker for own in (tests, *models.values()) for one in own}

        roles: Roles = dict.fromkeys(ROLES, ())
        roles = {**roles, "enroll": _enrolment(models), "test": tuple(tests)}
        roles = shortened(roles, self.enroll_seconds, self.test_seconds)
        background, source = self._background(corpus, listed | set(models)) if with_background else ((), "")

        columns = {name: column for column, name in enumerate(models)}
        rows = {one.id: row for row, one in enumerate(tests)}
        pairs = np.array([(columns[trial.model], rows[named[trial.test].id]) for trial in trials])
        speakers = numbered([*(own[0].speaker for own in models.values()), *(one.speaker for one in tests)])
        spoken_by = speakers[pairs + np.array([0, len(models)])]
        targets = np.array([trial.target for trial in trials])
        sentences = [
            f"{path.name} lists {counted(len(trials), 'trial')}, {targets.sum():,} of them targets, of "
            f"{counted(len(models), 'model')} and {counted(len(tests), 'test')} from "
            f"{counted(len(listed), 'speaker')}.",
            f"Background: {counted(len(background), 'utterance')} {source}."
            if background
            else "No background speech is used.",
            *corpus.notes,
        ]
        for name, seconds in ("enrolment utterance", self.enroll_seconds), ("test", self.test_seconds):
            if seconds:
                sentences.append(f"Each {name} is cut to its first {seconds:g} s.")
        if differing := int(np.sum(targets != (spoken_by[:, 0] == spoken_by[:, 1]))):
            sentences.append(
                f"In {counted(differing, 'trial')} the list's label, which is the one used, differs from "
                "what the corpus's speaker names say."
            )
        return ListedSplit({**roles, "background": background}, " ".join(sentences), trials, pairs, spoken_by)

    def _found(
        self, corpus: Corpus, trials: Sequence[Trial], path: Path
    ) -> tuple[Models, dict[str, Utterance]]:
        utterances = Ids({one.id: one for one in corpus.utterances})
        enrolled = Ids(self._enrolled(corpus, utterances))
        tests = {name: utterances.get(name) for name in dict.fromkeys(trial.test for trial in trials)}
        models = {
            name: enrolled.get(name) or list(filter(None, [utterances.get(name)]))
            for name in sorted({trial.model for trial in trials})
        }
        if len(models) > MOST_SPEAKERS:
            raise SidlabError(
                f"{path} has {len(models):,} models, and the limit is {MOST_SPEAKERS:,}. List fewer."
            )
        problems = []
        if missing := [name for name, one in tests.items() if not one]:
            problems.append(
                f"{corpus.title} lacks the tests {some_of(missing)}. Its ids look like "
                f"{corpus.utterances[0].id}. Check corpus.path, or remove those lines."
            )
        if missing := [name for name, own in models.items() if not own]:
            problems.append(
                f"Nothing enrols the models {some_of(missing)}. A model is an utterance, or a speaker of "
                "protocol.enrolment, which is a Kaldi data folder or a spk2utt file."
            )
        refuse(str(path), problems)
        return models, {name: one for name, one in tests.items() if one}

    def _enrolled(self, corpus: Corpus, utterances: Ids[Utterance]) -> Models:
        if self.enrolment is None:
            return _by_speaker([one for one in corpus.utterances if one.role == "enroll"])
        path = Path(self.enrolment).expanduser()
        if path.is_file() and path.suffix.lower() not in (".csv", ".tsv", ".scp"):
            return _spk2utt(path, utterances)
        try:
            own = [one for one in read_corpus(self.enrolment).utterances if one.role in (None, "enroll")]
        except SidlabError as error:
            reason = str(error).replace("corpus.path", "protocol.enrolment")
            raise SidlabError(f"protocol.enrolment: {reason}") from error
        return {**{one.id: [one] for one in own}, **_by_speaker(own)}

    def _background(self, corpus: Corpus, listed: set[str]) -> tuple[tuple[Utterance, ...], str]:
        if self.background is None:
            speech = [one for one in corpus.utterances if one.speaker not in listed and one.role != "test"]
            source = "of the corpus's unlisted speakers"
        else:
            other = of_another_corpus(self.background, corpus)
            speech = [one for one in other.utterances if one.speaker.partition("/")[2] not in listed]
            source = f"from {other.title}"
            if len(speech) < len(other.utterances):
                source += ", without the speakers who have a listed speaker's name"
        return tuple(capped(speech, self.background_utterances)), source


def _by_speaker(utterances: Sequence[Utterance]) -> Models:
    spoken: dict[str, list[Utterance]] = {}
    for one in sorted(utterances, key=lambda one: one.id):
        spoken.setdefault(one.speaker, []).append(one)
    return spoken


def _spk2utt(path: Path, utterances: Ids[Utterance]) -> Models:
    """A model may have several lines, as in NIST's lists of one model and one segment a line."""
    models: dict[str, dict[str, Utterance]] = {}
    missing = []
    for _, line in lines_of(path, "protocol.enrolment"):
        model, *names = line.split()
        for name in names:
            if one := utterances.get(name):
                models.setdefault(model, {})[one.id] = one
            else:
                missing.append(name)
    if missing:
        raise SidlabError(
            f"{path} names utterances that the corpus lacks: {some_of(missing)}. Write `model utterance...` "
            "on each line, or set protocol.enrolment to the Kaldi data folder that holds them."
        )
    return {model: list(own.values()) for model, own in models.items()}


def _enrolment(models: Models) -> tuple[Utterance, ...]:
    """An utterance that enrols a second model needs a second id."""
    labelled: dict[str, Utterance] = {}
    for model, own in models.items():
        for one in own:
            name = f"{one.id} ({model})" if one.id in labelled else one.id
            labelled[name] = replace(one, id=name, speaker=model)
    return tuple(labelled.values())

"""How systems and a split of a corpus become steps. Experiments and model files both come from here."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from sidlab.pipeline.steps.calibration import CalibrationTrials
from sidlab.pipeline.steps.corpus import CheckedCorpus
from sidlab.pipeline.steps.corruption import Condition
from sidlab.pipeline.steps.features import Augmented, CleanFeatures, Stored, Training
from sidlab.pipeline.steps.map import Enrolment
from sidlab.pipeline.steps.mce import Refined
from sidlab.pipeline.steps.scoring import AnyScores, Combined, Fitted, Scores
from sidlab.pipeline.steps.speech import Speech
from sidlab.pipeline.steps.ubm import BackgroundModel
from sidlab.pipeline.store.digests import Digests
from sidlab.stages.audio.clip import Clip
from sidlab.stages.corpora.checks import require_within_limits
from sidlab.stages.corpora.manifest import Role, Split
from sidlab.stages.errors import SidlabError
from sidlab.stages.scoring.calibration import hold_out
from sidlab.stages.system import AnySystem, Augmentation, Combination, FrontEnd, System, highest_hz


class Graph:
    def __init__(self, split: Split, rate: int, digests: Digests) -> None:
        self.split, self.rate, self._digests = split, rate, digests
        files = files_of(one.audio for dealt in split.roles.values() for one in dealt)
        if digests.unknown(files):
            require_within_limits(split)
            digests.learn(files)
        self.speech = {role: Speech(dealt, rate, digests) for role, dealt in split.roles.items()}
        self.trained = cache(self._trained)

    def checked(self, systems: Iterable[AnySystem]) -> CheckedCorpus:
        highest = max(highest_hz(system, self.rate) for system in systems)
        return CheckedCorpus(dict(self.speech.items()), self.rate, highest, self.split)

    def scores(self, system: AnySystem, seed: int, condition: Condition) -> AnyScores:
        if isinstance(system, System):
            features = CleanFeatures(condition.speech, system.front_end) if condition.is_clean else None
            return Scores(system, self.trained(system, seed), self.split.speakers, condition, features)
        members = tuple(self.scores(member, seed, condition) for member in system.members)
        return Combined(system, self.fitted(system, seed), members)

    def fitted(self, combination: Combination, seed: int) -> Fitted | None:
        if combination.fitted_on is None:
            return None
        condition = Condition(self._required([combination.fitted_on])[0])
        return Fitted(combination, tuple(self.scores(each, seed, condition) for each in combination.members))

    def calibration_trials(self, system: AnySystem, seed: int) -> CalibrationTrials:
        return CalibrationTrials(self.held_out.scores(system, seed, Condition(self.held_out.speech["test"])))

    @cached_property
    def held_out(self) -> "Graph":
        return Graph(hold_out(self.split), self.rate, self._digests)

    def _trained(self, system: System, seed: int) -> Enrolment | Refined:
        def speech(roles: Sequence[Role], own: Augmentation | None = None) -> Training:
            if augmentation := own or system.augmentation:
                return Augmented(self._required(roles), system.front_end, augmentation, seed)
            return _stored(self._required(roles), system.front_end)

        ubm = BackgroundModel(speech(system.ubm_roles), system.ubm, seed) if system.ubm else None
        enrolment = Enrolment(speech(system.enroll_roles), ubm, system.model, self.split.speakers, seed)
        if system.refinement is None:
            return enrolment
        validation = _stored([self.speech["validate"]], system.front_end)
        training = speech(system.refine_roles, system.refine_augmentation)
        return Refined(enrolment, training, validation, system.refinement)

    def _required(self, roles: Sequence[Role]) -> tuple[Speech, ...]:
        speech = tuple(self.speech[role] for role in roles if self.speech[role].utterances)
        if not speech:
            raise SidlabError(
                f"A system needs speech in the role {' or '.join(roles)}, and the split has none. "
                "Use protocol=mce, give each speaker more utterances, or give some that role in the CSV."
            )
        return speech


def files_of(clips: Iterable[Clip]) -> list[Path]:
    files: list[Path] = []

    def note(path: Path) -> str:
        files.append(path)
        return ""

    for clip in clips:
        clip.identity(note)
    return files


def _stored(speech: Iterable[Speech], front_end: FrontEnd) -> Stored:
    return Stored(tuple(CleanFeatures(each, front_end) for each in speech if each.utterances))

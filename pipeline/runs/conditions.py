"""From an experiment's channel, noise and pauses to the conditions in which its tests are scored."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice

from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.steps.corruption import (
    BeforeNoise,
    Condition,
    NamedClips,
    NoisePlacement,
    Noises,
    Responses,
)
from sidlab.pipeline.steps.speech import Speech, files_of
from sidlab.pipeline.store.digests import Digests
from sidlab.stages.audio.clip import Clip
from sidlab.stages.corruption.channels import Channel
from sidlab.stages.corruption.transform import SeededTransform
from sidlab.stages.runtime.seeding import generator


class Conditions:
    def __init__(
        self,
        experiment: Experiment,
        tests: Speech,
        noises: Mapping[str, Clip],
        synthetic_corpus: bool,
        digests: Digests,
    ) -> None:
        self._noise, self._pauses = experiment.noise, experiment.pauses
        self._tests, self._synthetic, self._digests = tests, synthetic_corpus, digests
        self._wanted = experiment.channel.conditions(sorted(set(self._noise.snr), reverse=True))
        self._channels = list(dict.fromkeys(channel for channel, _ in self._wanted))
        digests.learn(files_of(noises.values()))
        self.noises = Noises(noises, tests.rate, digests)
        self._responses = {each: self._rotated(each) for each in self._channels if each.responses}

    @property
    def data_hashes(self) -> list[str]:
        return [self.noises.data_hash, *(step.responses.data_hash for step in self._responses.values())]

    @property
    def has_generated_responses(self) -> bool:
        return any(channel.generates(self._synthetic) for channel in self._responses)

    def of(self, seed: int) -> list[Condition]:
        conditions = [each for channel, snr in self._wanted for each in self._through(channel, snr, seed)]
        if self._pauses:
            conditions.append(Condition(self._tests, channel="pauses", pauses=self._pauses))
        return conditions

    def notes(self) -> Iterator[str]:
        if self._noise.trim:
            yield "Each test was trimmed to start on speech."
        for channel in {channel.responses: channel for channel in self._responses}.values():
            amount = len(self._responses[channel].responses.clips)
            if channel.generates(self._synthetic):
                yield (
                    f"The {amount} {channel.responses}s are synthetic: generated, not measured. "
                    "A system that trains on generated responses has an advantage on them."
                )
            else:
                yield f"The tests were convolved with {amount} {channel.responses} responses from files."
        for line in dict.fromkeys(channel.telephone for channel in self._channels):
            if line:
                yield f"For the channel {line.name}, the tests were {line}."

    def _through(self, channel: Channel, snr: float | None, seed: int) -> list[Condition]:
        first, last = (
            each and SeededTransform(each, seed) for each in (channel.before_noise, channel.after_noise)
        )
        before = BeforeNoise(self._responses.get(channel), first)
        quiet = Condition(
            self._tests, channel=channel.name, before=before, telephone=channel.telephone, after=last
        )
        if snr is None:
            return [quiet]
        mixing = replace(self._noise, source=dict, snr=(), schedule="rotate", trim=False)  # all that it reads
        placement = NoisePlacement(self._tests, before, self.noises, mixing, seed)
        names: list[str | None] = [*self.noises.clips] if self._noise.schedule == "grid" else [None]
        return [replace(quiet, placement=placement, snr=snr, noise=name) for name in names]

    def _rotated(self, channel: Channel) -> Responses:
        """Each round takes every response in a new order, which ties none to a noise or to a speaker."""
        clips = channel.response_clips(self._synthetic)
        names = list(clips)
        rounds = (generator("responses", number).permutation(len(names)) for number in count())
        chosen = tuple(islice((names[at] for order in rounds for at in order), len(self._tests.utterances)))
        used = {name: clips[name] for name in sorted(set(chosen))}
        self._digests.learn(files_of(used.values()))
        return Responses(NamedClips(used, self._tests.rate, self._digests), chosen)

"""The config's schema: everything that one run needs, built and checked before any work."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from sidlab.pipeline.config.parts import Parts
from sidlab.pipeline.config.resolution import Tree
from sidlab.pipeline.config.spelling import suggestion
from sidlab.stages.corpora.manifest import Corpus, Split
from sidlab.stages.corpora.trials import TrialList
from sidlab.stages.corruption.channels import Channel, EachChannel
from sidlab.stages.corruption.mixing import Corruption
from sidlab.stages.corruption.pauses import Pauses
from sidlab.stages.corruption.transform import Transform
from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.independence import require_independent
from sidlab.stages.reporting.report import Report
from sidlab.stages.scoring.calibration import Calibration
from sidlab.stages.system import AnySystem
from sidlab.stages.types import Rate, Seed

_AUDIO_KEYS = {"rate", "corpus_rate"}


@dataclass(frozen=True)
class Experiment:
    config: Tree
    corpus: Callable[[], Corpus]
    protocol: Callable[[Corpus], Split]
    noise: Corruption
    channel: Channel | EachChannel
    pauses: Pauses | None
    rate: int
    corpus_rate: int | None
    seeds: tuple[int, ...]
    systems: Mapping[str, AnySystem]
    calibration: Calibration
    report: Report

    def __post_init__(self) -> None:
        if isinstance(self.protocol, TrialList):
            require_independent(self.systems)
            if self.pauses:
                raise SidlabError("The pauses are tested by identification. Choose another protocol.")
        if self.pauses and (self.noise.snr or self.channel != Channel()):
            raise SidlabError(
                "The pauses show what the recordings themselves give away, which added noise or a channel "
                "would hide. Leave out noise.snr and channel, or choose another experiment."
            )

    @classmethod
    def of(cls, config: Tree) -> "Experiment":
        parts = Parts()

        def built(key: str, expected: Any) -> Any:
            return parts.build(config[key], key, expected)

        if unknown := sorted(config["audio"].keys() - _AUDIO_KEYS):
            raise SidlabError(f"audio.{unknown[0]} is no setting. {suggestion(unknown[0], _AUDIO_KEYS)}")
        seeds = tuple(sorted(set(built("seed", tuple[Seed, ...]))))
        if not seeds or not config["systems"]:
            raise SidlabError("Give at least one seed and one system, as in seed=0 'systems=[FULL]'.")
        # Shared parts go first, so that an error names the key that the user set.
        for key, node in config.items():
            if key != "noise" and isinstance(node, dict) and "_target_" in node:
                built(key, Any)
        return cls(
            config,
            built("corpus", Callable[[], Corpus]),
            built("protocol", Callable[[Corpus], Split]),
            _corruption(parts, config["noise"]),
            _channel(parts, config["channel"]),
            built("pauses", Pauses | None),
            parts.build(config["audio"]["rate"], "audio.rate", Rate),
            parts.build(config["audio"].get("corpus_rate"), "audio.corpus_rate", Rate | None),
            seeds,
            {name: parts.build(node, f"system.{name}", AnySystem) for name, node in config["system"].items()},
            built("calibration", Calibration),
            built("report", Report),
        )

    def only_system(self) -> tuple[str, AnySystem]:
        if len(self.systems) > 1 or len(self.seeds) > 1:
            raise SidlabError(
                f"A model file holds one system with one seed. Choose them, as in "
                f"system={next(iter(self.systems))} seed={self.seeds[0]}."
            )
        return next(iter(self.systems.items()))


def _corruption(parts: Parts, node: Tree) -> Corruption:
    """`noise` holds both where the noises come from and how they are mixed."""
    mixing = {field.name for field in fields(Corruption)}
    source = {key: value for key, value in node.items() if key not in mixing}
    parts.build(source, "noise")
    settings = {key: value for key, value in node.items() if key in mixing}
    corruption: Corruption = parts.build(settings | {"source": source}, "noise", Corruption)
    return corruption


def _channel(parts: Parts, node: Tree) -> Channel | EachChannel:
    """A user's function may stand for the whole channel."""
    built = parts.build(node, "channel", Any if "_target_" in node else Channel)
    if isinstance(built, Channel | EachChannel):
        return built
    return Channel(after_noise=parts.build(node, "channel", Transform))

"""The names that model files give the built-in parts. A name never changes, wherever its code moves.

These parts, and no others, open without `--trust`.
"""

from collections.abc import Callable
from typing import Any

from sidlab.stages.errors import SidlabError

Node = dict[str, Any]

_HOMES = {
    "system": "system.System",
    "embedding_system": "system.EmbeddingSystem",
    # Front ends and masks
    "framing": "features.spectrum.Framing",
    "mfcc": "features.mfcc.Mfcc",
    "filter_bank": "features.filter_bank.FilterBank",
    "spectral_subtraction": "features.filter_bank.Subtraction",
    "estimated_snr": "features.reliability.EstimatedSnr",
    "oracle_snr": "features.reliability.OracleSnr",
    # Augmentation
    "noisy_copies": "corruption.augmentation.NoisyCopies",
    "speed_perturbation": "corruption.speed.SpeedPerturbation",
    # Gaussian mixtures
    "em": "gmm.em.Em",
    "ubm": "gmm.ubm.Ubm",
    "map": "gmm.map.Map",
    "mce": "gmm.mce.Mce",
    "speaker_gmm": "gmm.speaker_gmm.SpeakerGmm",
    "likelihood": "gmm.likelihood.Likelihood",
    "pruning": "gmm.pruning.Pruning",
    # Supervectors of several feature streams
    "stream": "embeddings.stream.Stream",
    "stream_ubms": "embeddings.multistream.StreamUbms",
    "stream_statistics": "embeddings.multistream.StreamStatistics",
    "stream_cosine": "embeddings.multistream.StreamCosine",
    "block_wccn": "backends.wccn.BlockWccn",
    "nap": "backends.nap.Nap",
    # Embeddings and their back ends
    "kaldi_fbank": "features.kaldi_fbank.KaldiFbank",
    "network": "embeddings.network.Network",
    "energy_vad": "features.energy_vad.EnergyVad",
    "supervector": "embeddings.supervector.Supervector",
    "ivector": "embeddings.ivector.IVector",
    "length_norm": "backends.length.LengthNorm",
    "lda": "backends.lda.Lda",
    "plda": "backends.plda.Plda",
    "svm": "backends.svm.Svm",
    "cosine": "backends.cosine.Cosine",
    "multi_condition": "backends.multicondition.MultiCondition",
    # Systems over systems, and the threshold
    "fusion": "scoring.combination.Fusion",
    "best_on_validation": "scoring.combination.BestOnValidation",
    "score_normalisation": "scoring.combination.Normalised",
    "calibration": "scoring.calibration.Calibration",
}
TARGETS = {name: f"sidlab.stages.{home}" for name, home in _HOMES.items()}
_NAMES = {target: name for name, target in TARGETS.items()}


def with_names(config: Any) -> Any:
    """A system's config as a model file holds it. A user's own part keeps its `_target_`."""

    def named(node: Node) -> Node:
        if node.get("_target_") in _NAMES:
            node["_part_"] = _NAMES[node.pop("_target_")]
        return node

    return each_node(config, named)


def with_targets(stored: Any, trust: bool) -> Any:
    def located(node: Node) -> Node:
        if "_target_" in node and not trust:
            raise SidlabError(
                f"it names {node['_target_']}, which is not among sidlab's own parts, and would run that "
                "code. If you trust it, add --trust (in Python, trust=True)."
            )
        if "_part_" in node:
            if (name := node.pop("_part_")) not in TARGETS:
                raise SidlabError(f"it has a part {name}, which this release lacks. Upgrade sidlab.")
            node["_target_"] = TARGETS[name]
        return node

    return each_node(stored, located)


def each_node(tree: Any, change: Callable[[Node], Node]) -> Any:
    if isinstance(tree, list):
        return [each_node(each, change) for each in tree]
    if isinstance(tree, dict):
        return change({key: each_node(value, change) for key, value in tree.items()})
    return tree

"""The names that model files give the built-in parts. A name never changes, wherever its code moves.

These parts, and no others, open without `--trust`.
"""

from collections.abc import Mapping
from typing import Any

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
    return _translated(config, "_target_", "_part_", _NAMES)


def with_targets(stored: Any) -> Any:
    return _translated(stored, "_part_", "_target_", TARGETS)


def _translated(node: Any, old_key: str, new_key: str, words: Mapping[str, str]) -> Any:
    if isinstance(node, list):
        return [_translated(each, old_key, new_key, words) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: _translated(value, old_key, new_key, words) for key, value in node.items()}
    if node.get(old_key) in words:
        node[new_key] = words[node.pop(old_key)]
    return node

"""Older model files, brought up to the present format in memory."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sidlab.pipeline.identify.part_names import each_node
from sidlab.stages.system import Leaf, System
from sidlab.stages.types import Arrays

Manifest = dict[str, Any]

# Format 1 named each part by where release 0.1.0 kept its code.
_FORMAT_1_PARTS = {
    "sidlab.stages.audio.speeds.Speeds": "speed_perturbation",
    "sidlab.stages.features.cepstra.Cepstra": "mfcc",
    "sidlab.stages.features.spectrum.Framing": "framing",
    "sidlab.stages.gmm.em.Em": "em",
    "sidlab.stages.gmm.map.Map": "map",
    "sidlab.stages.gmm.mce.Mce": "mce",
    "sidlab.stages.gmm.speaker_gmm.SpeakerGmm": "speaker_gmm",
    "sidlab.stages.gmm.ubm.Ubm": "ubm",
    "sidlab.stages.robust.augmentation.NoisyCopies": "noisy_copies",
    "sidlab.stages.robust.parts.Cosine": "stream_cosine",
    "sidlab.stages.robust.parts.Supervectors": "stream_statistics",
    "sidlab.stages.robust.parts.Views": "stream_ubms",
    "sidlab.stages.robust.spectra.LogSpectra": "filter_bank",
    "sidlab.stages.robust.spectra.Subtraction": "spectral_subtraction",
    "sidlab.stages.robust.view.View": "stream",
    "sidlab.stages.robust.whitening.Whitening": "block_wccn",
    "sidlab.stages.scoring.calibration.Calibration": "calibration",
    "sidlab.stages.scoring.combination.BestOnValidation": "best_on_validation",
    "sidlab.stages.scoring.combination.Fusion": "fusion",
    "sidlab.stages.scoring.combination.Normalised": "score_normalisation",
    "sidlab.stages.scoring.likelihood.Likelihood": "likelihood",
    "sidlab.stages.scoring.pruning.Pruning": "pruning",
    "sidlab.stages.scoring.reliability.EstimatedSnr": "estimated_snr",
    "sidlab.stages.scoring.reliability.OracleSnr": "oracle_snr",
    "sidlab.stages.system.System": "system",
}


def manifest_from_format_1(manifest: Manifest, groups: Mapping[str, Arrays]) -> Manifest:
    """It scored whole recordings with their pauses, and had no cohort, so its threshold stays as it was."""
    members = sum(name.startswith("speakers") for name in groups)
    return manifest | {
        "system": each_node(manifest["system"], _named),
        "calibration": each_node(manifest["calibration"], _named),
        "member_rates": [manifest["rate"]] * members,
        "selection": {"pause_seconds": 1, "levelled": False, "window_seconds": None},
        "strangers": _strangers(groups["rehearsal"]),
        "cohort": [],
    }


def upgrade_groups_of_format_1(groups: dict[str, Arrays], leaves: Sequence[Leaf]) -> None:
    trials = groups.pop("rehearsal")
    groups["held_out"] = {
        "best": trials["best"],
        "correct": trials["correct"],
        "kind": np.array("utterances"),
    }
    for number, leaf in enumerate(leaves):
        ubm = groups[f"ubm{number}"]
        for name in [name for name in ubm if name.endswith("_cosines")]:
            _upgrade_stream(ubm, name.removesuffix("cosines"))
        if isinstance(leaf, System) and leaf.refinement:
            groups[f"models{number}"] = groups.pop(f"speakers{number}")
        elif isinstance(leaf, System):
            groups[f"models{number}"] = leaf.model.finish(ubm, groups[f"speakers{number}"])


def _named(node: Manifest) -> Manifest:
    if node.get("_target_") in _FORMAT_1_PARTS:
        node["_part_"] = _FORMAT_1_PARTS[node.pop("_target_")]
    if node.get("_part_") == "stream_ubms":
        node["streams"] = node.pop("views")
    return node


def _strangers(trials: Arrays) -> Manifest | None:
    """Gumbel's law as format 1 fitted it, from 10 speakers up and with a prior worth 20 trials."""
    if (rivals := int(trials["rivals"])) + 1 < 10:
        return None
    best = trials["strangers"].astype(np.float64)
    squares = len(best) * best.var() + 20 * float(trials["spread"]) ** 2
    scale = math.sqrt(6 * squares / (len(best) - 1 + 20)) / math.pi
    location = float(best.mean()) - np.euler_gamma * scale
    return {"location": location, "scale": scale, "rivals": rivals, "weight": 1, "fewest_speakers": 10}


def _upgrade_stream(arrays: Arrays, prefix: str) -> None:
    """Format 1 held log densities as slopes @ [x, x²] + heights, of frames x less an offset."""
    if prefix + "slopes" not in arrays:
        return  # a user's own arrays
    slopes, heights, offset, centres, deviations = (
        arrays.pop(prefix + name).astype(np.float64)
        for name in ("slopes", "heights", "offset", "centres", "spreads")
    )
    linear, quadratic = np.hsplit(slopes, 2)
    variances = -0.5 / quadratic
    means = linear * variances
    logs = heights + (np.log(variances) + means**2 / variances).sum(axis=1) / 2
    dct = arrays.pop(prefix + "cosines")
    scale = np.where(np.arange(len(offset)) < dct.shape[1], 1, 0.5)  # its deltas were twice the slope
    upgraded = {
        "dct": dct,
        "weights": np.exp(logs - np.logaddexp.reduce(logs)),
        "means": (means + offset) * scale,
        "variances": variances * scale**2,
        "centres": (centres + offset) * scale,
        "deviations": deviations * scale,
        "shares": arrays.pop(prefix + "cuts"),
    }
    arrays.update({prefix + name: values for name, values in upgraded.items()})

"""Older model files, brought up to the present format in memory."""

from typing import Any

import numpy as np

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


def from_format_1(manifest: Manifest, arrays: Arrays) -> tuple[Manifest, Arrays]:
    arrays = {name.replace("rehearsal/", "calibration/", 1): values for name, values in arrays.items()}
    for name in [name for name in arrays if name.startswith("ubm") and name.endswith("_cosines")]:
        _upgrade_stream(arrays, name.removesuffix("cosines"))
    return manifest | {key: _named(manifest[key]) for key in ("system", "calibration")}, arrays


def _named(node: Any) -> Any:
    if isinstance(node, list):
        return list(map(_named, node))
    if not isinstance(node, dict):
        return node
    node = {key: _named(value) for key, value in node.items()}
    if node.get("_target_") in _FORMAT_1_PARTS:
        node["_part_"] = _FORMAT_1_PARTS[node.pop("_target_")]
    if node.get("_part_") == "stream_ubms":
        node["streams"] = node.pop("views")
    return node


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

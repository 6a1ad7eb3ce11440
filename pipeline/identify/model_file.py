"""The model file: an archive of arrays with a JSON manifest. docs/identify.md describes the format."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from sidlab.pipeline.config.parts import Parts, spelt_out
from sidlab.pipeline.identify.migration import from_format_1
from sidlab.pipeline.identify.part_names import with_names, with_targets
from sidlab.pipeline.store import archive
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.gallery import Gallery, Member
from sidlab.stages.scoring.calibration import Calibration
from sidlab.stages.system import AnySystem, combinations, leaves
from sidlab.stages.types import Arrays

FORMAT = 2
_LABEL = "sidlab model"


def save(path: Path, gallery: Gallery) -> None:
    manifest = {
        "format": FORMAT,
        "sidlab": version("sidlab"),
        "name": gallery.name,
        "rate": gallery.rate,
        "seed": gallery.seed,
        "speakers": list(gallery.heard.items()),
        "system": with_names(spelt_out(gallery.system)),
        "calibration": with_names(spelt_out(gallery.calibration)),
    }
    groups = {"calibration": gallery.calibration_trials}
    for number, member in enumerate(gallery.members):
        groups |= {f"ubm{number}": member.ubm, f"speakers{number}": member.speakers}
    groups |= {f"fitted{number}": fitted for number, fitted in enumerate(gallery.fitted)}
    arrays = {f"{group}/{name}": values for group, held in groups.items() for name, values in held.items()}
    text = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
    archive.write(path, {"manifest": text, **arrays}, _LABEL, durable=True)


def load(path: Path, trust: bool) -> Gallery:
    if not path.is_file():
        raise SidlabError(f"{path} is not a file. Make a model with sidlab train.")
    try:
        arrays = archive.read(path, _LABEL)
        manifest = json.loads(arrays["manifest"].tobytes())
        if manifest["format"] > FORMAT:
            raise SidlabError(
                f"it has model format {manifest['format']}, and this release reads formats up to {FORMAT}. "
                "Upgrade sidlab."
            )
        if manifest["format"] == 1:
            manifest, arrays = from_format_1(manifest, arrays)
        return _gallery(manifest, arrays, Parts(trust))
    except SidlabError as error:
        raise SidlabError(f"{path}: {error}") from error
    except PermissionError:
        raise
    except (*archive.DAMAGE, LookupError, TypeError) as error:
        raise SidlabError(
            f"{path} is damaged, or is not a sidlab model ({error}). Restore it, or train it again."
        ) from error


def _gallery(manifest: dict[str, Any], arrays: Arrays, parts: Parts) -> Gallery:
    def group(name: str) -> Arrays:
        prefix = f"{name}/"
        return {key.removeprefix(prefix): values for key, values in arrays.items() if key.startswith(prefix)}

    system = parts.build(with_targets(manifest["system"]), "system", AnySystem)
    return Gallery(
        manifest["name"],
        system,
        manifest["rate"],
        manifest["seed"],
        dict(manifest["speakers"]),
        tuple(Member(group(f"ubm{n}"), group(f"speakers{n}")) for n in range(len(leaves(system)))),
        tuple(group(f"fitted{n}") for n in range(len(combinations(system)))),
        parts.build(with_targets(manifest["calibration"]), "calibration", Calibration),
        group("calibration"),
    )

"""The model file: an archive of arrays with a JSON manifest. docs/identify.md describes the format."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from sidlab.pipeline.config.parts import Parts, spelt_out
from sidlab.pipeline.store import archive
from sidlab.stages.errors import SidlabError
from sidlab.stages.roster import Member, Roster
from sidlab.stages.scoring.calibration import Calibration
from sidlab.stages.system import AnySystem, combinations, leaves
from sidlab.stages.types import Arrays

FORMAT = 1
_LABEL = "sidlab model"


def save(path: Path, roster: Roster) -> None:
    manifest = {
        "format": FORMAT,
        "sidlab": version("sidlab"),
        "name": roster.name,
        "rate": roster.rate,
        "seed": roster.seed,
        "speakers": list(roster.heard.items()),
        "system": spelt_out(roster.system),
        "calibration": spelt_out(roster.calibration),
    }
    groups = {"rehearsal": roster.rehearsal}
    for number, member in enumerate(roster.members):
        groups |= {f"ubm{number}": member.ubm, f"speakers{number}": member.speakers}
    groups |= {f"fitted{number}": fitted for number, fitted in enumerate(roster.fitted)}
    arrays = {f"{group}/{name}": values for group, held in groups.items() for name, values in held.items()}
    text = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
    archive.write(path, {"manifest": text, **arrays}, _LABEL, durable=True)


def load(path: Path, trust: bool) -> Roster:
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
        return _roster(manifest, arrays, Parts(trust))
    except SidlabError as error:
        raise SidlabError(f"{path}: {error}") from error
    except PermissionError:
        raise
    except (*archive.DAMAGE, LookupError, TypeError) as error:
        raise SidlabError(
            f"{path} is damaged, or is not a sidlab model ({error}). Restore it, or train it again."
        ) from error


def _roster(manifest: dict[str, Any], arrays: Arrays, parts: Parts) -> Roster:
    def group(name: str) -> Arrays:
        prefix = f"{name}/"
        return {key.removeprefix(prefix): values for key, values in arrays.items() if key.startswith(prefix)}

    system = parts.build(manifest["system"], "system", AnySystem)
    return Roster(
        manifest["name"],
        system,
        manifest["rate"],
        manifest["seed"],
        dict(manifest["speakers"]),
        tuple(Member(group(f"ubm{n}"), group(f"speakers{n}")) for n in range(len(leaves(system)))),
        tuple(group(f"fitted{n}") for n in range(len(combinations(system)))),
        parts.build(manifest["calibration"], "calibration", Calibration),
        group("rehearsal"),
    )

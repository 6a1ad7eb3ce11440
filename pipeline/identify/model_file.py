"""The model file: an archive of arrays with a JSON manifest. docs/identify.md describes the format."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from sidlab.pipeline.config.parts import Parts, spelt_out
from sidlab.pipeline.identify import migration
from sidlab.pipeline.identify.part_names import with_names, with_targets
from sidlab.pipeline.store import archive
from sidlab.stages.errors import SidlabError
from sidlab.stages.gallery.cohort import CONDITIONS, Cohort, CohortUtterance
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.gallery.members import Member, ModelMember, VectorMember
from sidlab.stages.gallery.selection import SpeechSelection
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.scoring.calibration import BestStrangerScore, Calibration, ImpostorTrials, Normalisation
from sidlab.stages.system import AnySystem, Embeddings, Leaf, System, combinations, leaves
from sidlab.stages.types import Arrays, NonNegative, Rate, Seed

FORMAT = 2
_LABEL = "sidlab model"

Groups = Mapping[str, Arrays]  # a missing group is an empty one


def save(path: Path, gallery: Gallery) -> None:
    archive.write(path, to_arrays(gallery), _LABEL, durable=True)


def is_model(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as file:
            return file.comment.startswith(_LABEL.encode())
    except archive.DAMAGE:
        return False


def load(path: Path, trust: bool) -> Gallery:
    if not path.is_file():
        raise SidlabError(f"{path} is not a file. Make a model with sidlab train.")
    try:
        gallery = from_arrays(archive.read(path, _LABEL), trust)
        # One score shows that the parts and the arrays fit together.
        noise = generator("try out").normal(0, 0.1, gallery.rate // 2).astype(np.float32)
        if not np.isfinite([*gallery.scores(noise), gallery.threshold() or 0]).all():
            raise ValueError("its scores are not finite")
    except SidlabError as error:
        raise SidlabError(f"{path}: {error}") from error
    except PermissionError:
        raise
    except (*archive.DAMAGE, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise SidlabError(
            f"{path} is damaged, or is not a sidlab model ({error}). Restore it, or train it again."
        ) from error
    return gallery


def to_arrays(gallery: Gallery) -> Arrays:
    manifest = {
        "format": FORMAT,
        "sidlab": version("sidlab"),
        "name": gallery.name,
        "rate": gallery.rate,
        "member_rates": [member.rate for member in gallery.members],
        "seed": gallery.members[0].seed,
        "speakers": list(gallery.recordings.items()),
        "system": with_names(spelt_out(gallery.system)),
        "calibration": with_names(spelt_out(gallery.calibration)),
        "selection": asdict(gallery.selection),
        "strangers": gallery.strangers and asdict(gallery.strangers),
        "cohort": [[one.speaker, one.recording, one.seconds, one.bandwidths] for one in gallery.cohort],
    }
    optional = {"impostors": gallery.impostors, "normalisation": gallery.normalisation}
    groups = {"held_out": gallery.held_out} | {name: vars(each) for name, each in optional.items() if each}
    groups |= {f"fitted{number}": fitted for number, fitted in enumerate(gallery.fitted)}
    for number, member in enumerate(gallery.members):
        inputs = [given for one in gallery.cohort for given in one.inputs[number]]
        groups |= {f"{name}{number}": own for name, own in (_member_groups(member) | _packed(inputs)).items()}
    arrays = {f"{group}/{name}": values for group, own in groups.items() for name, values in own.items()}
    return {"manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8), **arrays}


def from_arrays(arrays: Arrays, trust: bool) -> Gallery:
    manifest = json.loads(arrays["manifest"].tobytes())
    if manifest["format"] > FORMAT:
        raise SidlabError(
            f"it has model format {manifest['format']}, and this release reads formats up to {FORMAT}. "
            "Upgrade sidlab."
        )
    groups: dict[str, Arrays] = defaultdict(dict)
    for key, values in arrays.items():
        group, _, name = key.partition("/")
        groups[group][name] = values
    parts = Parts()

    def field(key: str, expected: Any) -> Any:
        return parts.build(with_targets(manifest[key], trust), key, expected)

    if manifest["format"] == 1:
        manifest = migration.manifest_from_format_1(manifest, groups)
        migration.upgrade_groups_of_format_1(groups, leaves(field("system", AnySystem)))
    system = field("system", AnySystem)
    recordings = dict(parts.build(manifest["speakers"], "speakers", list[tuple[str, dict[str, NonNegative]]]))
    rates, seed = field("member_rates", list[Rate]), field("seed", Seed)
    members = tuple(
        _member(leaf, rate, seed, len(recordings), groups, number)
        for number, (leaf, rate) in enumerate(zip(leaves(system), rates, strict=True))
    )
    return Gallery(
        field("name", str),
        system,
        field("rate", Rate),
        field("selection", SpeechSelection),
        recordings,
        members,
        tuple(groups[f"fitted{number}"] for number in range(len(combinations(system)))),
        field("calibration", Calibration),
        _cohort(manifest["cohort"], groups, len(members)),
        ImpostorTrials(**groups["impostors"]) if groups["impostors"] else None,
        Normalisation(**groups["normalisation"]) if groups["normalisation"] else None,
        field("strangers", BestStrangerScore | None),
        groups["held_out"],
    )


def _member_groups(member: Member) -> dict[str, Arrays]:
    if isinstance(member, ModelMember):
        return {"ubm": member.ubm, "speakers": member.enrolments, "models": member.models}
    labels = {"recordings": member.recordings, "is_background": np.array(member.learns_from_enrolment)}
    return {
        "extractor": member.extractor,
        "enrolment": vars(member.enrolment),
        "labels": labels,
        "background": vars(member.background),
        **{f"fit{place}_": fitted for place, fitted in enumerate(member.fitted)},
    }


def _member(leaf: Leaf, rate: int, seed: int, speakers: int, groups: Groups, number: int) -> Member:
    def group(name: str) -> Arrays:
        return groups[f"{name}{number}"]

    if isinstance(leaf, System):
        if any(len(rows) != speakers for rows in group("speakers").values()):
            raise ValueError("the arrays do not have one row for each speaker")
        return ModelMember(leaf, rate, seed, speakers, group("ubm"), group("speakers"), group("models"))
    return VectorMember(
        leaf,
        rate,
        seed,
        group("extractor"),
        Embeddings(**group("enrolment")),
        group("labels")["recordings"],
        Embeddings(**group("background")),
        bool(group("labels")["is_background"]),
        tuple(group(f"fit{place}_") for place in range(len(leaf.transforms) + 1)),
    )


def _packed(inputs: Sequence[Arrays]) -> dict[str, Arrays]:
    """End to end, since an archive of many small arrays is slow to open."""
    names = inputs[0] if inputs else ()
    return {
        "cohort": {name: np.concatenate([given[name] for given in inputs]) for name in names},
        "cohort_lengths": {name: np.array([len(given[name]) for given in inputs]) for name in names},
    }


def _cohort(labels: Sequence[Any], groups: Groups, members: int) -> Cohort:
    def unpacked(number: int) -> list[Arrays]:
        values, lengths = groups[f"cohort{number}"], groups[f"cohort_lengths{number}"]
        each = {name: np.split(values[name], lengths[name].cumsum()[:-1]) for name in values}
        return [{name: each[name][place] for name in each} for place in range(CONDITIONS * len(labels))]

    inputs = list(map(unpacked, range(members)))
    return [
        CohortUtterance(
            speaker, recording, seconds, bandwidths, [own[at : at + CONDITIONS] for own in inputs]
        )
        for at, (speaker, recording, seconds, bandwidths) in zip(count(0, CONDITIONS), labels)
    ]

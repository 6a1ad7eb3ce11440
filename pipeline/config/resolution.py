"""From a composed config to plain data: interpolations resolved, and each `like` filled in."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml
from omegaconf import DictConfig, OmegaConf

from sidlab.pipeline.config.composition import explained, top_key
from sidlab.pipeline.config.spelling import suggestion
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.progress import say

Tree = dict[str, Any]

SETTINGS = (
    *("corpus", "protocol", "noise", "channel", "pauses"),
    *("audio", "seed", "systems", "calibration", "report"),
)
_TOP_LEVEL_REFERENCE = re.compile(r"\$\{(?:oc\.select:)?(system\.[^.}]+|[^.}:]+)[.}]")


def resolve(config: DictConfig, overrides: Sequence[str]) -> Tree:
    """The settings, the chosen systems, and the shared parts that those refer to or an override names."""
    raw: Any = OmegaConf.to_container(config)
    raw.pop("hydra", None)
    _require_known_keys(raw)
    with explained():
        tree = {key: _plain(config, key) for key in SETTINGS}
        tree["systems"] = names = _names(tree["systems"])
        report = tree["report"]
        baseline = set(_names(report.get("baseline"))) - set(_names(report.get("outside")))
        mentioned = [*names, *baseline, *_names(report.get("ablation_of"))]
        if missing := [name for name in mentioned if name not in raw["system"]]:
            raise SidlabError(f"No system is named {missing[0]}. {suggestion(missing[0], raw['system'])}")
        shared = _reached(raw, [f"system.{name}" for name in names])
        unread = (set(map(top_key, overrides)) & raw.keys()) - {
            *SETTINGS,
            *shared,
            "system",
            "output",
            "scoring",
        }
        for key in sorted(unread):
            say(f"Note: setting {key} changes nothing, as it is not read by {', '.join(names)}.")
        if tree["noise"].get("snr") == [] and any(each.startswith("noise=") for each in overrides):
            say("Note: no noise is added, as noise.snr is []. Set it, as in noise.snr=10.")
        tree |= {key: _plain(config, key) for key in raw if key in shared | unread}
        return tree | {"system": {name: _plain(config.system, name) for name in names}}


def _names(value: Any) -> list[str]:
    """From none, one, a list or a mapping's keys."""
    several = value if isinstance(value, list | dict) else [] if value is None else [value]
    return list(dict.fromkeys(map(str, several)))


def _require_known_keys(raw: Tree) -> None:
    if "experiment" in raw:
        raise SidlabError("An experiment's file needs this line above its first key: # @package _global_")
    if unknown := [str(key) for key in raw if key not in {*SETTINGS, "system", "output"} | _references(raw)]:
        remedy = suggestion(unknown[0], raw.keys() - unknown)
        raise SidlabError(f"Nothing reads the key {unknown[0]}. {remedy}")
    for key in "audio", "noise", "channel", "report", "system":
        if not isinstance(raw.get(key), dict):
            raise SidlabError(f"{key} holds several settings. Set one of them, as in {key}.KEY=VALUE.")


def as_yaml(tree: Tree) -> str:
    unshared = json.loads(json.dumps(tree))  # or a part used twice would be written as an anchor
    return yaml.safe_dump(unshared, sort_keys=False, allow_unicode=True, width=200)


def _references(node: Any) -> set[str]:
    return set(_TOP_LEVEL_REFERENCE.findall(repr(node)))


def _reached(raw: Tree, pending: list[str]) -> set[str]:
    reached = set()
    while pending:
        if (key := pending.pop()) not in reached:
            reached.add(key)
            group, _, name = key.partition(".")
            pending += _references(raw[group].get(name) if name else raw.get(group))
    return reached


def _plain(parent: DictConfig, key: str) -> Any:
    node = parent[key]
    return _expand(OmegaConf.to_container(node, resolve=True), key) if OmegaConf.is_config(node) else node


def _expand(node: Any, where: str) -> Any:
    if isinstance(node, list):
        return [_expand(item, where) for item in node]
    if not isinstance(node, dict):
        return node
    own = {key: _expand(value, f"{where}.{key}") for key, value in node.items()}
    model = own.pop("like", {})
    if not isinstance(model, dict):
        raise SidlabError(f"{where}.like is {model}. Refer to a part, as in like: ${{system.FULL}}.")
    return _merged({key: value for key, value in model.items() if key != "description"}, own)


def _merged(base: Any, change: Any) -> Any:
    """Key by key, except that another kind of part replaces the whole."""
    if not isinstance(base, Mapping) or not isinstance(change, Mapping):
        return change
    if change.get("_target_", base.get("_target_")) != base.get("_target_"):
        return change
    return {**base, **{key: _merged(base.get(key), value) for key, value in change.items()}}

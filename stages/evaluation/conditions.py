"""Test conditions as results know them: a channel and an SNR, with the noises pooled."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from sidlab.stages.evaluation.results import CLEAN, NO_CHANNEL

MEAN = "mean"
MEAN_IN_NOISE = "mean in noise"
_CHANNELS = (NO_CHANNEL, "microphone", "room", "telephone", "room+telephone")  # as tables order them
_USUAL_SNR = 10.0


class Condition(NamedTuple):
    channel: str = NO_CHANNEL
    snr: float | None = None  # None is no added noise

    def __str__(self) -> str:
        if self.snr is not None:
            return _through(self.channel, f"{self.snr:g} dB")
        return CLEAN if self.channel == NO_CHANNEL else self.channel


Columns = dict[str, tuple[Condition, ...]]  # a table's heading, and the conditions that it averages


def _through(channel: str, heading: str) -> str:
    return heading if channel == NO_CHANNEL else f"{channel}, {heading}"


def cleanest_first(conditions: Iterable[Condition]) -> list[Condition]:
    def place(condition: Condition) -> tuple[int, str, float]:
        channel, snr = condition
        return (*_CHANNELS, channel).index(channel), channel, -math.inf if snr is None else -snr

    return sorted(set(conditions), key=place)


def columns_of(conditions: Iterable[Condition]) -> Columns:
    """Each condition, and for each channel with several SNRs their mean."""
    ordered = cleanest_first(conditions)
    columns: Columns = {}
    for channel in dict.fromkeys(each.channel for each in ordered):
        columns |= {str(each): (each,) for each in ordered if each.channel == channel}
        noisy = tuple(each for each in ordered if each.channel == channel and each.snr is not None)
        if len(noisy) > 1:
            columns[_through(channel, MEAN_IN_NOISE)] = noisy
    return columns


def channel_columns(conditions: Iterable[Condition]) -> Columns:
    """The six conditions of the channels experiment, or else all that were run, and their mean."""
    ordered = cleanest_first(conditions)
    snrs = [each.snr for each in ordered if each.snr is not None]
    snr = snrs[0] if snrs and _USUAL_SNR not in snrs else _USUAL_SNR
    named = {str(each): each for each in map(Condition, _CHANNELS[:-1])}
    named |= {"noise": Condition(NO_CHANNEL, snr), "all": Condition(_CHANNELS[-1], snr)}
    if not set(named.values()) <= set(ordered):
        named = {str(each): each for each in ordered}
    columns: Columns = {heading: (each,) for heading, each in named.items()}
    return columns | {MEAN: tuple(named.values())}


def metric_key(*names: str) -> str:
    """Names as one key of metrics.json, such as FULL/room/10dB. DVC would split it at a dot."""
    key = "/".join(names).replace(", ", "/").replace(" dB", "dB")
    return key.replace(".", "_").replace(" ", "_")

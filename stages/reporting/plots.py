"""The plots of a closed-set experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sidlab.stages.evaluation.conditions import Columns, Condition
from sidlab.stages.evaluation.results import CLEAN, NO_CHANNEL, LearningCurve, Selection
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting.document import Picture
from sidlab.stages.reporting.drawing import (
    MOST_LINES,
    Axis,
    Line,
    add_axes,
    canvas,
    categories,
    chart,
    dot_chart,
    picture,
)
from sidlab.stages.reporting.escaping import one_line
from sidlab.stages.reporting.style import Style

ACCURACY = Axis("Accuracy (%)")
_RANKS = 20
_DYNAMIC_RANGE_DB = 60

Point = tuple[float, tuple[float, float]]  # a value, and the ends of its error bar
Measure = Callable[[str, Sequence[Condition]], Point]  # of a system, as the mean over some conditions

NO_POINT: Point = (np.nan, (np.nan, np.nan))


def point(counts: Counts) -> Point:
    return (counts.accuracy, interval(counts)) if counts.utterances else NO_POINT


def through(x: Sequence[float], points: Sequence[Point]) -> Line:
    return Line(x, [value for value, _ in points], [bar for _, bar in points])


def extremes(conditions: Sequence[Condition]) -> list[Condition]:
    return list(dict.fromkeys([conditions[0], conditions[-1]]))


def against_columns(
    name: str, caption: str, columns: Columns, systems: Sequence[str], measure: Measure, style: Style
) -> list[Picture]:
    lines = {
        system: through(range(len(columns)), [measure(system, each) for each in columns.values()])
        for system in systems
    }
    return chart(name, caption, categories("", list(columns)), ACCURACY, {"": lines}, style)


def against_conditions(
    name: str,
    caption: str,
    conditions: Sequence[Condition],
    systems: Sequence[str],
    measure: Measure,
    style: Style,
) -> list[Picture]:
    """Lines against the SNR, with a panel for each channel, where every channel has several SNRs."""
    if len(conditions) == 1:
        points = {system: through([0], [measure(system, conditions)]) for system in systems}
        return dot_chart(name, caption, f"Accuracy (%), {conditions[0]}", points, style)
    channels = list(dict.fromkeys(channel for channel, _ in conditions))
    snrs = list(dict.fromkeys(snr for _, snr in conditions))
    if len(conditions) < len(channels) * len(snrs) or len(snrs) < min(len(channels) + 1, 3):
        return against_columns(name, caption, {str(c): (c,) for c in conditions}, systems, measure, style)
    # To scale, with clean speech one step before the highest SNR.
    noisy = [snr for snr in snrs if snr is not None]
    step = (noisy[0] - noisy[-1]) / (len(noisy) - 1) if len(noisy) > 1 else 1
    ticks = dict((-1.0, CLEAN) if snr is None else ((noisy[0] - snr) / step, f"{snr:g}") for snr in snrs)
    panels = {
        "" if channels == [NO_CHANNEL] else f"channel: {channel}": {
            system: through(list(ticks), [measure(system, [Condition(channel, snr)]) for snr in snrs])
            for system in systems
        }
        for channel in channels
    }
    axis = Axis("SNR (dB)", ticks, (min(ticks) - 0.3, max(ticks) + 0.3))
    return chart(name, caption, axis, ACCURACY, panels, style)


def against_mixtures(
    tally: Tally, mixtures: Mapping[str, int], published: Mapping[int, float], style: Style
) -> list[Picture]:
    sizes = sorted(set(mixtures.values()))
    x = [sizes.index(size) for size in mixtures.values()]
    lines = {
        f"ours ({condition})": through(x, [point(tally.counts(system, [condition])) for system in mixtures])
        for condition in tally.conditions
    }
    if shared := [size for size in sizes if size in published]:
        lines["paper's (another corpus)"] = Line(
            [sizes.index(size) for size in shared], [published[size] for size in shared]
        )
    caption = "Accuracy against the number of mixtures, with 95% intervals."
    axis = categories("Mixtures", [str(size) for size in sizes], ordered=True)
    return chart(
        "accuracy_mixtures", caption, axis, ACCURACY, {"": lines}, replace(style, systems=list(lines))
    )


def cumulative_match(tally: Tally, systems: Sequence[str], style: Style) -> list[Picture]:
    """Of the first system, which is the baseline, and the most accurate others."""
    ranks = np.arange(1, min(_RANKS, len(tally.trials.speakers)) + 1)
    accuracy = {name: np.nan_to_num(tally.counts(name, tally.conditions).accuracy) for name in systems[1:]}
    best = sorted(accuracy, key=lambda name: -accuracy[name])[: MOST_LINES - 1]
    panels = {}
    for condition in extremes(tally.conditions):
        found = {
            system: np.concatenate([each.rank[tally.enrolled] for each in decisions])
            for system in systems
            if system in (systems[0], *best) and (decisions := tally.decisions(system, condition))
        }
        if any(each.max() > 1 for each in found.values()):  # or every line would lie along 100%
            panels[str(condition)] = {
                system: Line(ranks, 100 * np.mean(each <= ranks[:, None], axis=1))
                for system, each in found.items()
            }
    x = Axis(
        "Rank", {rank: str(rank) for rank in ranks.tolist() if len(ranks) <= 10 or rank == 1 or rank % 5 == 0}
    )
    caption = "Cumulative match characteristic: how often the true speaker is among the best few."
    if len(systems) > MOST_LINES:
        caption += " Only the baseline and the most accurate systems are drawn."
    return chart("cmc", caption, x, Axis("Within the rank (%)"), panels, style)


def learning_curves(curves: Sequence[LearningCurve], style: Style) -> list[Picture]:
    first = {curve.system: curve for curve in sorted(curves, key=lambda curve: -curve.seed)}
    panels = {
        "Training loss": {name: Line(range(len(one.loss)), 100 * one.loss) for name, one in first.items()},
        "Validation errors": {
            name: Line(range(len(one.validation_errors)), 100 * one.validation_errors / one.validation_trials)
            for name, one in first.items()
            if one.validation_trials
        },
    }
    last = max((len(curve.loss) for curve in first.values()), default=0)
    x = Axis("Epoch", {epoch: str(epoch) for epoch in range(0, last, 1 + last // 10)})
    kept = "; ".join(f"{style.name(one.system)}, seed {one.seed}: {one.kept_epoch}" for one in curves)
    caption = f"MCE after each epoch, with the first seed; 0 is the starting models. The epoch kept: {kept}."
    return chart("mce_learning", caption, x, Axis("Percent"), panels, style)


def reliability_mask(selection: Selection, style: Style) -> Picture:
    level = 10 * np.log10(np.maximum(selection.power, np.finfo(np.float32).tiny))
    times = np.arange(len(level) + 1) * selection.step_seconds
    top, height = selection.rate / 2000, 0.6 * style.height_mm
    with canvas(style.width_mm, 2 * height + 26) as figure:
        above, below = (add_axes(figure, 12.5, up, style.width_mm - 15, height) for up in (height + 21, 10.5))
        above.imshow(
            (level - level.max()).T,
            "gray_r",
            vmin=-_DYNAMIC_RANGE_DB,
            vmax=0,
            origin="lower",
            aspect="auto",
            extent=(0, times[-1], 0, top),
        )
        weights, edges = selection.weights.T.astype(float), selection.band_edges_hz / 1000
        below.pcolormesh(times, edges, weights, cmap="Blues", vmin=0, vmax=1, rasterized=True)
        above.set(title="Spectrogram", ylabel="Frequency (kHz)")
        title = f"What {one_line(style.name(selection.system))} relied on"
        below.set(title=title, xlabel="Time (s)", ylabel="Frequency (kHz)")
        caption = (
            f"{selection.caption}. Above, the top {_DYNAMIC_RANGE_DB} dB of the spectrogram; "
            "below, in blue, the frames and bands that were scored."
        )
        return picture(figure, "selection", caption)

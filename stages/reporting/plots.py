"""The pictures of a closed-set experiment."""

from collections.abc import Mapping, Sequence

import numpy as np

from sidlab.stages.evaluation.results import CLEAN, LearningCurve, Selection
from sidlab.stages.evaluation.statistics import Counts, interval
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting.cells import Snr, condition
from sidlab.stages.reporting.document import Picture
from sidlab.stages.reporting.drawing import Axis, Line, canvas, chart, picture, steps

ACCURACY = Axis("Accuracy (%)")
_RANKS = 20
_DYNAMIC_RANGE_DB = 60


def snr_axis(snrs: Sequence[Snr]) -> tuple[Axis, list[float]]:
    """The axis and each SNR's place on it: to scale, with clean speech one step before the highest."""
    noisy = [snr for snr in snrs if snr is not None]
    step = (noisy[0] - noisy[-1]) / (len(noisy) - 1) if len(noisy) > 1 else 1
    ticks = dict((-1.0, CLEAN) if snr is None else ((noisy[0] - snr) / step, f"{snr:g}") for snr in snrs)
    return Axis("SNR (dB)" if noisy else "", ticks, (min(ticks) - 0.5, max(ticks) + 0.5)), list(ticks)


def extremes(snrs: Sequence[Snr]) -> list[Snr]:
    return list(dict.fromkeys([snrs[0], snrs[-1]]))


def _accuracies(x: Sequence[float], counts: Sequence[Counts]) -> Line:
    return Line(x, [each.accuracy for each in counts], [interval(each) for each in counts])


def against_snr(tally: Tally, systems: Sequence[str]) -> Picture:
    axis, places = snr_axis(tally.snrs)
    lines = {
        system: _accuracies(places, [tally.counts(system, [snr]) for snr in tally.snrs]) for system in systems
    }
    caption = "Accuracy in each condition, with 95% intervals."
    return chart("accuracy_snr", caption, axis, ACCURACY, {"": lines})


def against_mixtures(tally: Tally, mixtures: Mapping[str, int], published: Mapping[int, float]) -> Picture:
    sizes = sorted(set(mixtures.values()))
    x = [sizes.index(size) for size in mixtures.values()]
    lines = {
        f"ours ({condition(snr)})": _accuracies(x, [tally.counts(system, [snr]) for system in mixtures])
        for snr in tally.snrs
    }
    if shared := [size for size in sizes if size in published]:
        lines["paper's (another corpus)"] = Line(
            [sizes.index(size) for size in shared], [published[size] for size in shared]
        )
    caption = "Accuracy against the number of mixtures, with 95% intervals."
    return chart(
        "accuracy_mixtures", caption, steps("Mixtures", [str(size) for size in sizes]), ACCURACY, {"": lines}
    )


def cumulative_match(tally: Tally, systems: Sequence[str]) -> Picture:
    ranks = np.arange(1, min(_RANKS, len(tally.trials.speakers)) + 1)

    def line(system: str, snr: Snr) -> Line:
        found = np.concatenate([each.rank[tally.enrolled] for each in tally.decisions(system, [snr])])
        return Line(ranks, 100 * np.mean(found <= ranks[:, None], axis=1))

    panels = {
        condition(snr): {system: line(system, snr) for system in systems} for snr in extremes(tally.snrs)
    }
    x = Axis(
        "Rank", {rank: str(rank) for rank in ranks.tolist() if len(ranks) <= 10 or rank == 1 or rank % 5 == 0}
    )
    caption = "Cumulative match characteristic: how often the true speaker is among the best few."
    return chart("cmc", caption, x, Axis("Identified within the rank (%)"), panels)


def learning_curves(curves: Sequence[LearningCurve]) -> Picture:
    losses, errors = {}, {}
    for curve in curves:
        label, epochs = (
            f"{curve.system}, seed {curve.seed} (kept: {curve.kept_epoch})",
            range(len(curve.loss)),
        )
        losses[label] = Line(epochs, 100 * curve.loss)
        errors[label] = Line(
            range(len(curve.validation_errors)),
            100 * curve.validation_errors / max(1, curve.validation_trials),
        )
    last = max(len(curve.loss) for curve in curves)
    x = Axis("Epoch", {epoch: str(epoch) for epoch in range(0, last, 1 + last // 10)})
    panels = {"Training loss": losses, "Validation errors": errors}
    caption = "MCE after each epoch; 0 is the starting models, and the legend gives the epoch that was kept."
    return chart("mce_learning", caption, x, Axis("Percent"), panels)


def selected_cells(selection: Selection) -> Picture:
    level = 10 * np.log10(np.maximum(selection.power, np.finfo(np.float32).tiny))
    times = np.arange(len(level) + 1) * selection.step_seconds
    with canvas(6.4, 4.0) as figure:
        grid = figure.add_gridspec(
            2, 2, width_ratios=(40, 1), left=0.1, right=0.89, top=0.93, bottom=0.12, hspace=0.4, wspace=0.05
        )
        above = figure.add_subplot(grid[0, 0], title="Spectrogram", ylabel="Frequency (kHz)")
        spectrogram = above.imshow(
            (level - level.max()).T,
            "gray_r",
            vmin=-_DYNAMIC_RANGE_DB,
            vmax=0,
            origin="lower",
            aspect="auto",
            extent=(0, times[-1], 0, selection.rate / 2000),
        )
        below = figure.add_subplot(
            grid[1, 0], sharex=above, sharey=above, xlabel="Time (s)", ylabel="Frequency (kHz)"
        )
        below.set_title(f"Cells that {selection.system} relied on")
        weights = selection.weights.T.astype(float)
        cells = below.pcolormesh(
            times,
            selection.band_edges_hz / 1000,
            weights,
            cmap="Blues",
            vmin=0,
            vmax=max(1, weights.max()),
            rasterized=True,
        )
        figure.colorbar(spectrogram, figure.add_subplot(grid[0, 1]), label="Level (dB)")
        figure.colorbar(cells, figure.add_subplot(grid[1, 1]), label="Weight")
        return picture(figure, "selection", selection.caption)

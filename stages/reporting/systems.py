"""What a report says of the systems themselves."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from sidlab.stages.corpora.manifest import Split
from sidlab.stages.evaluation.results import Selection
from sidlab.stages.features.reliability import EstimatedSnr, OracleSnr
from sidlab.stages.features.silence import audible
from sidlab.stages.gmm.ubm import Ubm
from sidlab.stages.system import AnySystem, System, leaves
from sidlab.stages.types import Float32

_PLOTTED_SECONDS = 10


def mixture_count(system: AnySystem) -> int | None:
    if not isinstance(system, System):
        return None
    return getattr(system.model, "mixtures", None) or getattr(system.ubm, "mixtures", None)


def caveats(systems: Mapping[str, AnySystem], split: Split) -> Iterator[str]:
    def unsplit(leaf: System) -> bool:
        sexes = (one.sex for role in leaf.ubm_roles for one in split.roles[role])
        return isinstance(leaf.ubm, Ubm) and leaf.ubm.by_sex and not leaf.ubm.splits(sexes)

    statements: dict[str, Callable[[System], object]] = {
        "The UBM was trained unsplit, as the sexes are not all given or not both present": unsplit,
        "Scored in the fast mode, which is not exact": lambda leaf: getattr(leaf.scorer, "pruning", None),
        "Told the true noise, so an upper bound": lambda leaf: isinstance(leaf.reliability, OracleSnr),
    }
    for statement, applies in statements.items():
        if names := [name for name, system in systems.items() if any(map(applies, leaves(system)))]:
            yield f"{statement}: {', '.join(names)}."


def selection(
    systems: Mapping[str, AnySystem], samples: Float32, rate: int, caption: str
) -> Selection | None:
    """The cells chosen by the first system that selects bands, or else by the first that selects frames."""
    selecting = [
        (name, system.reliability)
        for name, system in systems.items()
        if isinstance(system, System) and isinstance(system.reliability, EstimatedSnr)
    ]
    if not selecting:
        return None
    name, reliability = min(selecting, key=lambda pair: pair[1].cells)
    samples, framing = samples[audible(samples, rate)], reliability.front_end.framing
    step = framing.step(rate) / rate
    shown = slice(round(_PLOTTED_SECONDS / step))
    power, weights = framing.power(samples, rate)[shown], reliability(samples, rate).values[shown]
    starts = reliability.front_end.band_bins(rate).argmax(axis=0) if reliability.cells == "bands" else [0]
    edges = np.append(np.multiply(starts, rate / framing.fft_size(rate)), rate / 2)
    return Selection(name, caption, power, rate, step, weights, edges)

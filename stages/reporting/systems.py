"""What a report says of the systems themselves."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from sidlab.stages.audio.samples import mono_at
from sidlab.stages.corpora.manifest import Split
from sidlab.stages.evaluation.results import Selection
from sidlab.stages.features.reliability import EstimatedSnr, OracleSnr
from sidlab.stages.features.silence import audible
from sidlab.stages.gmm.ubm import Ubm
from sidlab.stages.system import AnySystem, EmbeddingSystem, System, leaves
from sidlab.stages.types import Float32

_PLOTTED_SECONDS = 10


def mixture_count(system: AnySystem) -> int | None:
    if not isinstance(system, System | EmbeddingSystem):
        return None
    own = getattr(system.model, "mixtures", None) if isinstance(system, System) else None
    return own or getattr(system.ubm, "mixtures", None)


def caveats(systems: Mapping[str, AnySystem], split: Split) -> Iterator[str]:
    def unsplit(leaf: System | EmbeddingSystem) -> bool:
        sexes = (one.sex for role in leaf.ubm_roles for one in split.roles[role])
        return isinstance(leaf.ubm, Ubm) and leaf.ubm.by_sex and not leaf.ubm.splits(sexes)

    def approximate(leaf: System | EmbeddingSystem) -> bool:
        if isinstance(leaf, System):
            return bool(getattr(leaf.scorer, "pruning", None))
        return bool(getattr(leaf.extractor, "quantised", False))

    def oracle(leaf: System | EmbeddingSystem) -> bool:
        return isinstance(leaf, System) and isinstance(leaf.reliability, OracleSnr)

    statements = {
        "The UBM was trained unsplit, as the sexes are not all given or not both present": unsplit,
        "Scored in the fast mode, which is not exact": approximate,
        "Told the true noise, so an upper bound": oracle,
    }
    for statement, applies in statements.items():
        if names := [name for name, system in systems.items() if any(map(applies, leaves(system)))]:
            yield f"{statement}: {', '.join(names)}."


def selection(
    systems: Mapping[str, AnySystem],
    waveform: Callable[[], Float32],
    waveform_rate: int,
    default_rate: int,
    caption: str,
) -> Selection | None:
    """The mask of the first system that selects bands, or else of the first that selects frames."""
    selecting = [
        (name, system.reliability, system.rate or default_rate)
        for name, system in systems.items()
        if isinstance(system, System) and isinstance(system.reliability, EstimatedSnr)
    ]
    if not selecting:
        return None
    name, reliability, rate = min(selecting, key=lambda each: each[1].cells)
    samples = mono_at([waveform()[:, None]], waveform_rate, rate)
    samples, framing = samples[audible(samples, rate)], reliability.front_end.framing
    step = framing.step(rate) / rate
    shown = slice(round(_PLOTTED_SECONDS / step))
    power, weights = framing.power(samples, rate)[shown], reliability(samples, rate).values[shown]
    starts = reliability.front_end.band_bins(rate).argmax(axis=0) if reliability.cells == "bands" else [0]
    edges = np.append(np.multiply(starts, rate / framing.fft_size(rate)), rate / 2)
    return Selection(name, caption, power, rate, step, weights, edges)

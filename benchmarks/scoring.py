"""Exact scoring: each utterance's mean log-likelihood under each speaker."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.special import logsumexp

from benchmarks import mixtures
from benchmarks.kaldi import Kaldi
from benchmarks.peak import peak_flops
from benchmarks.tables import race, show
from benchmarks.timing import LIBRARY, Job, Timing, at_its_best, timed, timed_job
from benchmarks.workload import Workload
from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32, Floats

_FRAMES = 30_000
_BLOCKS = (256, 512, 1024, 2048, 4096, _FRAMES)


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    models, utterances = Gmm.of(workload.models), workload.tests(_FRAMES)
    ours = _ours(models, utterances)

    def others() -> Iterator[tuple[str, Timing]]:
        for name, convert in mixtures.installed().items():
            jobs = jobs_for(convert, models, utterances)
            yield f"{name}, as it comes", timed_job(jobs[-1], LIBRARY)
            yield f"{name}, at its best", at_its_best(jobs, trial_items=8)
        if kaldi:
            yield "Kaldi", kaldi.scores(models, utterances)

    size = "{} speakers × {} mixtures × {} dimensions".format(*models.means.shape)
    race(f"Exact scoring: {_FRAMES:,} frames × {size}", ours, others(), tolerance=1e-3)
    peak = peak_flops()

    def row(name: str, stack: Gmm, columns: int, products: int) -> list[str]:
        stack, cut = stack.marginal(np.arange(columns)), [each[:, :columns] for each in utterances]
        timing = _ours(stack, cut)
        checked = 0, len(stack.means) // 2, -1
        error = max(np.abs(timing.result[:, one] - _formula(stack[one], cut)).max() for one in checked)
        assert error < 1e-4, f"{name}: {error} from the float64 formula"
        share = 2 * products * stack.means.size * _FRAMES / timing.seconds / peak
        return [name, f"{timing.seconds:.3f}", f"{share:.0%}", f"{error:.0e}"]

    show(
        f"The same frames, against this machine's float32 peak of {peak / 1e9:.0f} GFLOPS",
        ["models", "seconds", "share of peak, exponentials not counted", "largest difference from float64"],
        [
            row("MAP on the means", models, 18, products=1),
            row("with their own variances", models.unshared(), 18, products=2),
            row("one sub-band of 6 dimensions", models, 6, products=1),
        ],
    )


def _ours(models: Gmm, utterances: Sequence[Float32]) -> Timing:
    bank = Bank(models)
    return timed(lambda: np.array(thread_map(bank.mean_scores, utterances)), "a call an utterance")


def jobs_for(
    convert: Callable[[Gmm], mixtures.Mixture], models: Gmm, utterances: Sequence[Float32]
) -> list[Job]:
    frames, lengths = np.concatenate(utterances), np.array([len(each) for each in utterances])
    speakers = [convert(models[speaker]) for speaker in range(len(models.means))]

    def job(size: int) -> Job:
        blocks = mixtures.blocks(frames, size)

        def means(speaker: mixtures.Mixture) -> Floats:
            scores = np.concatenate([speaker.scores(block) for block in blocks], dtype=np.float64)
            return np.add.reduceat(scores, lengths.cumsum() - lengths) / lengths

        return Job(means, speakers, np.column_stack, f"blocks of {size:,}")

    return [job(size) for size in _BLOCKS]


def _formula(gmm: Gmm, utterances: Sequence[Float32]) -> Floats:
    def mean(frames: Float32) -> float:
        terms = (frames[:, None] - gmm.means) ** 2 / gmm.variances + np.log(2 * np.pi * gmm.variances)
        return logsumexp(np.log(gmm.weights) - 0.5 * terms.sum(axis=2), axis=1).mean()

    return np.array(thread_map(mean, utterances))

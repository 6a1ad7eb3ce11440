"""The other steps that a user waits for, which have no peer here."""

from collections.abc import Callable

from benchmarks.fast_mode import Mixer
from benchmarks.kaldi import Kaldi
from benchmarks.tables import show
from benchmarks.timing import timed
from benchmarks.workload import RATE, Workload, adapted, audio, by_speaker, features_of
from sidlab.stages.corpora.protocol import Protocol
from sidlab.stages.features.mfcc import Mfcc
from sidlab.stages.features.reliability import EstimatedSnr
from sidlab.stages.gmm.mce import Mce
from sidlab.stages.gmm.ubm import Ubm
from sidlab.stages.runtime.parallel import thread_map


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    speech, speakers, mix = workload.split.roles["background"], by_speaker(workload.split), Mixer()
    amount = f"{len(speech):,} utterances, {sum(len(audio(one)) for one in speech) / RATE:,.0f} s"
    select, numbered = EstimatedSnr(Mfcc(33, 3, 6)), list(enumerate(speech))
    steps: dict[str, Callable[[], object]] = {
        f"reading audio: {amount}": lambda: thread_map(lambda one: one.audio.read(RATE), speech),
        "corrupting it: level, placement and mixing": lambda: thread_map(lambda n: mix(*n, 10), numbered),
        "selecting its reliable sub-bands": lambda: thread_map(lambda one: select(audio(one), RATE), speech),
        "a UBM of 160 mixtures on it": lambda: Ubm(160)(workload.background, seed=0),
        f"MAP for {len(speakers)} speakers": lambda: adapted(workload.ubm, speakers),
        "an MCE epoch with validation before and after: 50 speakers, 64 × 39": _mce_epoch(workload),
    }
    rows = ([name, f"{timed(run, seconds=1).seconds:.3f}"] for name, run in steps.items())
    show("Other steps", ["step", "seconds"], rows)


def _mce_epoch(workload: Workload) -> Callable[[], object]:
    split = Protocol(enroll=2, refine=2, validate=6, test=10, speakers=50, panel=0)(workload.corpus)
    front_end = Mfcc(filters=26, cepstra=12, energy=True, deltas=2)
    enroll, train, validate = (
        features_of(split.roles[role], front_end) for role in ("enroll", "refine", "validate")
    )
    start = adapted(Ubm(64)(enroll, seed=0), by_speaker(split, front_end))
    return lambda: Mce(epochs=1)(start, split.speakers, train, validate, seed=0)

"""Kaldi's programs, a process a core. Their times include starting, and reading and writing files."""

import io
import os
import re
import shutil
import struct
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.timing import PROCESSES, Timing, timed
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.parallel import thread_count
from sidlab.stages.types import Float32, Floats, Integers

_MATRIX = struct.Struct("<5sbibi")  # a marker, then the rows and the columns, each after its own size
_TOPOLOGY = """<Topology> <TopologyEntry> <ForPhones> 1 </ForPhones>
<State> 0 <PdfClass> 0 <Transition> 0 0.5 <Transition> 1 0.5 </State> <State> 1 </State>
</TopologyEntry> </Topology>"""
# Kaldi keeps the means in an i-vector's first dimension, whose prior mean this is. So large, it stays put.
_PRIOR_OFFSET = 1e4


def installed() -> bool:
    return shutil.which("gmm-compute-likes") is not None


class Kaldi:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parts = range(thread_count())

    def scores(self, models: Gmm, utterances: Sequence[Float32]) -> Timing:
        """Utterances × speakers. The speakers are the states of one acoustic model, scored in one pass."""
        speakers, _, dimensions = models.means.shape
        (self._folder / "topology").write_text(_TOPOLOGY)
        self._run(f"gmm-init-mono --binary=false topology {dimensions} mono tree")
        head = (self._folder / "mono").read_text().partition("<NUMPDFS>")[0]
        states = "".join(_text(models[speaker]) for speaker in range(speakers))
        (self._folder / "text").write_text(f"{head}<NUMPDFS> {speakers} {states}")
        self._run("gmm-copy text model")
        self._split(utterances, _matrix)
        timing = self._timed("gmm-compute-likes model ark:in{0} ark:out{0}")
        return replace(timing, result=np.array([each.mean(axis=0, dtype=float) for each in self._outputs()]))

    def em_means(self, gmm: Gmm, frames: Float32) -> Timing:
        (self._folder / "text").write_text(_text(gmm))
        self._run("gmm-global-copy text model")
        self._split(np.array_split(frames, 100), _matrix)
        timing = self._timed("gmm-global-acc-stats model ark:in{0} out{0}")
        self._run("gmm-global-sum-accs sums " + " ".join(f"out{part}" for part in self._parts))
        self._run("gmm-global-est --binary=false --min-gaussian-occupancy=0 model sums text")
        fields = dict(re.findall(r"<(\w+)>\s+\[(.*?)\]", (self._folder / "text").read_text(), re.DOTALL))
        scaled, precisions = (np.array(fields[name].split(), float) for name in ("MEANS_INVVARS", "INV_VARS"))
        return replace(timing, result=(scaled / precisions).reshape(gmm.means.shape))

    def mfcc(self, waveforms: Sequence[Float32], rate: int) -> Timing:
        def wav(samples: Float32) -> bytes:
            soundfile.write(file := io.BytesIO(), samples, rate, format="WAV")
            return file.getvalue()

        self._split(waveforms, wav)
        timing = self._timed(
            f"compute-mfcc-feats --sample-frequency={rate} --num-mel-bins=33 --num-ceps=19 --low-freq=0 "
            "--window-type=hamming --dither=0 --remove-dc-offset=false --use-energy=false "
            "--cepstral-lifter=0 ark:in{0} ark:out{0}"
        )
        return replace(timing, result=np.array(list(self._outputs()))[..., 1:])

    def total_variability(self, start: Float32, counts: Float32, first: Float32, iterations: int) -> Timing:
        """The loadings after EM. It is spared the variances' update and the objective, which we leave out."""
        self._extractor(start, "start")
        self._statistics(counts, first)
        sums = " ".join(f"out{part}" for part in self._parts)

        def train() -> None:
            for model in ["start", *["model"] * (iterations - 1)]:
                self._on_each_core(
                    "ivector-extractor-acc-stats --update-variances=false --compute-auxf=false "
                    f"--num-threads=1 {model} ark:in{{0}} ark,s,cs:post{{0}} out{{0}}"
                )
                self._run(f"ivector-extractor-sum-accs {sums} sums")
                self._run(
                    f"ivector-extractor-est --num-threads={len(self._parts)} --gaussian-min-count=0 "
                    f"{model} sums model"
                )

        timing = timed(train, PROCESSES)
        self._run("ivector-extractor-copy --binary=false model text")
        text = (self._folder / "text").read_text()
        numbers = re.sub(r"[][]", "", text.partition("<M>")[2].partition("<SigmaInv>")[0]).split()[1:]
        loadings = np.array(numbers, float).reshape(start.shape)
        loadings[..., 0] *= float(text.partition("<IvectorOffset>")[2].split()[0])
        return replace(timing, result=loadings)

    def ivectors(self, loadings: Float32, counts: Float32, first: Float32) -> Timing:
        self._extractor(loadings, "model")
        self._statistics(counts, first)
        timing = self._timed(
            "ivector-extract --compute-objf-change=false model ark:in{0} ark,s,cs:post{0} ark,t:out{0}"
        )
        return replace(timing, result=np.array([fields[3:-1] for fields in self._lines()], float))

    def plda_scores(self, vectors: Float32, speakers: Integers) -> Timing:
        """Every vector against every speaker, under the PLDA that Kaldi first fits to them, untimed."""
        names = range(speakers.max() + 1)
        lists = (f"{name} {' '.join(map(_key, np.flatnonzero(speakers == name)))}\n" for name in names)
        (self._folder / "spk2utt").write_text("".join(lists))
        rows = (f"{_key(index)} {_table(vector)}" for index, vector in enumerate(vectors))
        (self._folder / "text").write_text("".join(rows))
        self._run("copy-vector ark:text ark:vectors")
        self._run("ivector-compute-plda ark:spk2utt ark:vectors model")
        self._run("ivector-mean ark:spk2utt ark:vectors ark:means ark:counts")
        for part, tests in enumerate(np.array_split(np.arange(len(vectors)), len(self._parts))):
            trials = (f"{name} {_key(test)}\n" for test in tests for name in names)
            (self._folder / f"in{part}").write_text("".join(trials))
        timing = self._timed(
            "ivector-plda-scoring --normalize-length=false --num-utts=ark:counts "
            "model ark:means ark:vectors in{0} out{0}"
        )
        scores = np.array([fields[2] for fields in self._lines()], float)
        return replace(timing, result=scores.reshape(len(vectors), -1))

    def _extractor(self, loadings: Float32, name: str) -> None:
        mixtures, dimensions, size = loadings.shape
        matrices = "".join(map(_table, loadings / np.append(_PRIOR_OFFSET, np.ones(size - 1))))
        identity = "[\n" + "\n".join("0 " * row + "1" for row in range(dimensions)) + " ]\n"  # its triangle
        (self._folder / "text").write_text(
            f"<IvectorExtractor> <w> [ ]\n<w_vec> {_table(np.full(mixtures, 1 / mixtures))}<M> {mixtures} "
            f"{matrices}<SigmaInv> {identity * mixtures}<IvectorOffset> {_PRIOR_OFFSET} </IvectorExtractor> "
        )
        self._run(f"ivector-extractor-copy text {name}")

    def _statistics(self, counts: Float32, first: Float32) -> None:
        """Kaldi reads only frames and posteriors: one frame for each mixture, at its mean."""
        means = first / np.maximum(counts, 1e-20)[..., None]
        for part, indices in enumerate(self._split(list(means), _matrix)):
            with (self._folder / "text").open("w") as text:
                for index in indices:
                    frames = (
                        f"[ {mixture} {count} ]" for mixture, count in enumerate(counts[index].tolist())
                    )
                    print(_key(index), *frames, file=text)
            self._run(f"copy-post ark:text ark:post{part}")

    def _run(self, command: str) -> None:
        alone = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(command.split(), cwd=self._folder, env=alone, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)

    def _on_each_core(self, command: str) -> None:
        with ThreadPoolExecutor(len(self._parts)) as pool:
            list(pool.map(self._run, map(command.format, self._parts)))

    def _timed(self, command: str) -> Timing:
        return timed(lambda: self._on_each_core(command), PROCESSES)

    def _split(self, arrays: Sequence[Float32], encode: Callable[[Float32], bytes]) -> list[Integers]:
        """An archive for each core, all about equally long, and the indices that each holds."""
        lengths = np.array([len(array) for array in arrays])
        owners = (lengths.cumsum() - lengths // 2) * len(self._parts) // lengths.sum()
        shares = [np.flatnonzero(owners == part) for part in self._parts]
        for part, indices in enumerate(shares):
            entries = (f"{_key(index)} ".encode() + encode(arrays[index]) for index in indices)
            (self._folder / f"in{part}").write_bytes(b"".join(entries))
        return shares

    def _lines(self) -> Iterable[list[str]]:
        for part in self._parts:
            yield from map(str.split, (self._folder / f"out{part}").read_text().splitlines())

    def _outputs(self) -> Iterable[Float32]:
        archive = b"".join((self._folder / f"out{part}").read_bytes() for part in self._parts)
        at = 0
        while at < len(archive):
            at = archive.index(b" ", at) + 1
            _, _, rows, _, columns = _MATRIX.unpack_from(archive, at)
            matrix = np.ndarray((rows, columns), np.float32, archive, at + _MATRIX.size)
            at += _MATRIX.size + matrix.nbytes
            yield matrix


def _matrix(values: Float32) -> bytes:
    return _MATRIX.pack(b"\0BFM ", 4, len(values), 4, values.shape[1]) + values.tobytes()


def _key(index: int) -> str:
    return f"{index:07}"  # sorts as text


def _table(values: Floats) -> str:
    return "[ " + "\n".join(" ".join(map(str, row)) for row in np.atleast_2d(values).tolist()) + " ]\n"


def _text(gmm: Gmm) -> str:
    return (
        f"<DiagGMM> <WEIGHTS> {_table(gmm.weights)}<MEANS_INVVARS> {_table(gmm.means / gmm.variances)}"
        f"<INV_VARS> {_table(1 / gmm.variances)}</DiagGMM>\n"
    )

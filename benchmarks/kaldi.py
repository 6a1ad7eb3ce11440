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

from benchmarks.timing import Timing, timed
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.runtime.parallel import thread_count
from sidlab.stages.types import Float32, Floats

_MATRIX = struct.Struct("<5sbibi")  # a marker, then the rows and the columns, each after its own size
_TOPOLOGY = """<Topology> <TopologyEntry> <ForPhones> 1 </ForPhones>
<State> 0 <PdfClass> 0 <Transition> 0 0.5 <Transition> 1 0.5 </State> <State> 1 </State>
</TopologyEntry> </Topology>"""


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
        self._deal(utterances, _matrix)
        timing = self._timed("gmm-compute-likes model ark:in{0} ark:out{0}")
        return replace(timing, result=np.array([each.mean(axis=0, dtype=float) for each in self._outputs()]))

    def em_means(self, gmm: Gmm, frames: Float32) -> Timing:
        (self._folder / "text").write_text(_text(gmm))
        self._run("gmm-global-copy text model")
        self._deal(np.array_split(frames, 100), _matrix)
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

        self._deal(waveforms, wav)
        timing = self._timed(
            f"compute-mfcc-feats --sample-frequency={rate} --num-mel-bins=33 --num-ceps=19 --low-freq=0 "
            "--window-type=hamming --dither=0 --remove-dc-offset=false --use-energy=false "
            "--cepstral-lifter=0 ark:in{0} ark:out{0}"
        )
        return replace(timing, result=np.array(list(self._outputs()))[..., 1:])

    def _run(self, command: str) -> None:
        alone = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(command.split(), cwd=self._folder, env=alone, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)

    def _timed(self, command: str) -> Timing:
        commands = [command.format(part) for part in self._parts]
        with ThreadPoolExecutor(len(commands)) as pool:
            return timed(lambda: list(pool.map(self._run, commands)), "a process a core")

    def _deal(self, arrays: Sequence[Float32], encode: Callable[[Float32], bytes]) -> None:
        """An archive for each core, all about equally long."""
        lengths = np.array([len(array) for array in arrays])
        owners = (lengths.cumsum() - lengths // 2) * len(self._parts) // lengths.sum()
        for part in self._parts:
            entries = (b"%d %b" % (index, encode(arrays[index])) for index in np.flatnonzero(owners == part))
            (self._folder / f"in{part}").write_bytes(b"".join(entries))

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


def _text(gmm: Gmm) -> str:
    def table(values: Floats) -> str:
        return "[ " + "\n".join(" ".join(map(str, row)) for row in np.atleast_2d(values).tolist()) + " ]\n"

    return (
        f"<DiagGMM> <WEIGHTS> {table(gmm.weights)}<MEANS_INVVARS> {table(gmm.means / gmm.variances)}"
        f"<INV_VARS> {table(1 / gmm.variances)}</DiagGMM>\n"
    )

"""sidlab beside its peers, as Markdown: `python -m benchmarks.peers [PART ...]`.

Peers that are not installed are left out. Kaldi's programs are looked for on the PATH.
"""

import platform
import re
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import em, embeddings, fast_mode, ivectors, kaldi, mfcc, scoring, steps
from benchmarks.parts import chosen
from benchmarks.workload import Workload
from sidlab.stages.runtime.parallel import thread_count

_PARTS = {
    "scoring": scoring,
    "em": em,
    "mfcc": mfcc,
    "ivectors": ivectors,
    "embeddings": embeddings,
    "fast": fast_mode,
    "steps": steps,
}
_LIBRARIES = (
    "numpy",
    "numba",
    "scikit-learn",
    "torch",
    "torchgmm",
    "python_speech_features",
    "librosa",
    "onnxruntime",
    "sherpa_onnx",
)


def main() -> None:
    parts = chosen(__doc__, _PARTS)
    versions = {each.name: each.version for each in distributions()}
    print(f"{_processor()}, {thread_count()} cores; Python {platform.python_version()}.")
    print(", ".join(f"{name} {versions.get(name, 'not installed')}" for name in _LIBRARIES), end="; ")
    print("Kaldi." if kaldi.installed() else "Kaldi not on the PATH.", flush=True)
    workload = Workload()
    absent = ", since SIDLAB_DATA holds no speechocean762" if workload.corpus.synthetic else ""
    print(f"Speech: {workload.corpus.title}{absent}.")
    print('"As it comes" is the plain call; "at its best" is the fastest block size and use of the cores.')
    with TemporaryDirectory() as folder:
        for part in parts:
            _PARTS[part].report(workload, kaldi.Kaldi(Path(folder)) if kaldi.installed() else None)


def _processor() -> str:
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    return named[1] if named else platform.machine()


if __name__ == "__main__":
    main()

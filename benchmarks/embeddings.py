"""CAM++ embeddings of 3 s clips, from waveform to vector."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx

from benchmarks.kaldi import Kaldi
from benchmarks.tables import race
from benchmarks.timing import LIBRARY, PROCESSES, THREADS, Job, Timing, timed, timed_job
from benchmarks.workload import RATE, Workload
from sidlab.stages.audio.resampling import resampled
from sidlab.stages.backends.wccn import unit
from sidlab.stages.embeddings.network import Network
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.kaldi_fbank import KaldiFbank
from sidlab.stages.runtime.parallel import thread_count, thread_map
from sidlab.stages.types import Float32

_SECONDS, _EACH, _RATE = 300, 3, 16000
_FRONT_END = KaldiFbank(high_hz=7600, snip_edges=False)  # sherpa-onnx's, which it does not let a caller set
_METADATA = {
    "framework": "3d-speaker",
    "language": "any",
    "sample_rate": str(_RATE),
    "output_dim": "192",
    "normalize_samples": "1",
    "feature_normalize_type": "global-mean",
}


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    try:
        [network] = Network().files
    except SidlabError as error:
        print(f"\nNo embeddings were timed. {error}")
        return
    clips = [resampled(each, RATE, _RATE) for each in workload.waveforms(_SECONDS, _EACH)]
    clips = [clip / clip.std() * 10 ** (_FRONT_END.level_db / 20) for clip in clips]  # as ours does itself
    exact, fast = _ours(Network(), clips), _ours(Network(quantised=True), clips)
    peers = list(_sherpa(network, clips)) if find_spec("sherpa_onnx") else []
    title = f"CAM++ embeddings of {len(clips)} clips of {_EACH} s"
    race(title, exact, peers, tolerance=1e-3)
    race(f"{title}, under scoring=fast", fast, [("sidlab, exact", exact), *peers], tolerance=0.1)


def _ours(network: Network, clips: list[Float32]) -> Timing:
    extract = network(network.fit({}, [], seed=0))
    timing = timed(lambda: thread_map(lambda clip: extract([_FRONT_END(clip, _RATE)])[0], clips))
    return replace(timing, result=_unit_rows(timing.result))


def _sherpa(network: Path, clips: list[Float32]) -> Iterator[tuple[str, Timing]]:
    import sherpa_onnx

    with TemporaryDirectory() as folder:
        model, labelled = onnx.load(network), str(Path(folder, "network.onnx"))
        onnx.helper.set_model_props(model, _METADATA)  # which it insists on
        onnx.save(model, labelled)

        @cache
        def extractor(threads: int) -> Any:
            config = sherpa_onnx.SpeakerEmbeddingExtractorConfig(model=labelled, num_threads=threads)
            return sherpa_onnx.SpeakerEmbeddingExtractor(config)

        def embedding(threads: int, clip: Float32) -> list[float]:
            stream = extractor(threads).create_stream()
            stream.accept_waveform(_RATE, clip)
            stream.input_finished()
            return list(extractor(threads).compute(stream))

        def spread(threads: int, how: str) -> Timing:
            return timed_job(Job(partial(embedding, threads), clips, _unit_rows), how)

        yield "sherpa-onnx, as it comes", replace(spread(1, LIBRARY), setting="one thread")
        ways = [spread(1, PROCESSES), spread(1, THREADS), spread(thread_count(), LIBRARY)]
        yield "sherpa-onnx, at its best", min(ways, key=lambda timing: timing.seconds)


def _unit_rows(vectors: list[Any]) -> Float32:
    return unit(np.array(vectors, np.float32))

"""Post-training quantisation of a network's convolutions to 8 bits, calibrated on synthetic speech."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import onnx
from onnxruntime.quantization import QuantFormat, QuantType, quant_pre_process, quantize_static

from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.corruption.augmentation import NoisyCopies
from sidlab.stages.features.kaldi_fbank import KaldiFbank
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Float32

_VOICES = 6
_FOLLOWERS = ("Add", "Relu")
_SMALL = 8192  # weights of a 1-D convolution, up to which converting its input costs more than it saves


def calibration_features(filters: int, rate: int) -> Iterator[Float32]:
    """Clean and corrupted sentences of the demo's voices, so that no result depends on anyone's speech."""
    augmentation, rng = NoisyCopies(1, noise=0.5, reverberation=0.5, band_limit=0.3), generator("int8")
    for utterance in Demo(_VOICES, 1)().utterances:
        for copy in augmentation(utterance.audio.read(rate), rate, rng):
            yield KaldiFbank(filters)(copy, rate).values


def quantised(model: bytes, calibration: Iterator[dict[str, Float32]]) -> bytes:
    """`calibration` gives the network's inputs by name."""
    with TemporaryDirectory() as folder:
        original, folded, result = (Path(folder, f"{name}.onnx") for name in ("original", "folded", "int8"))
        original.write_bytes(model)
        quant_pre_process(original, folded, skip_symbolic_shape=True)
        network = onnx.load(folded)
        for number, node in enumerate(network.graph.node):
            node.name = str(number)  # an exporter need not name them
        if not (names := _worth_quantising(network.graph)):
            return model  # an empty list would ask for every node
        # Without VNNI, x86 adds pairs of products in 16 bits, which inputs centred on 128 would overflow.
        first = network.graph.node[int(names[0])].input[1]
        quantize_static(
            network,
            result,
            SimpleNamespace(get_next=lambda: next(calibration, None)),
            quant_format=QuantFormat.QDQ,
            activation_type=QuantType.QUInt8,
            per_channel=True,
            op_types_to_quantize=["Conv", *_FOLLOWERS],
            nodes_to_quantize=names,
            extra_options={"TensorQuantOverrides": {first: [{"axis": 0, "reduce_range": True}]}},
        )
        return result.read_bytes()


def _worth_quantising(graph: onnx.GraphProto) -> list[str]:
    """The large convolutions but the last, which may give the embedding, and what can stay 8-bit."""
    shapes = {each.name: list(each.dims) for each in graph.initializer}
    convolutions = [node for node in graph.node if node.op_type == "Conv" and node.input[1] in shapes]
    large = {
        node.name
        for node in convolutions[:-1]
        if len(shapes[node.input[1]]) > 3 or np.prod(shapes[node.input[1]]) > _SMALL
    }
    names, outputs = [], set[str]()
    for node in graph.node:
        if node.name in large or (node.op_type in _FOLLOWERS and outputs.issuperset(node.input)):
            names.append(node.name)
            outputs.update(node.output)
    return names

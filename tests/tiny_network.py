"""A stand-in for a pretrained network, with CAM++'s input and kinds of layer, and seeded weights.

It pools the variances of rectified spectral ripples, which tells the demo's voices apart as well as CAM++.
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def write_tiny_network(path, filters=80, channels=96, seed=0, **metadata):
    """Write the ONNX file, with any of sherpa-onnx's metadata, and return its path."""
    rng = np.random.default_rng(seed)
    bumps = np.exp(-(((np.arange(filters) - np.linspace(0, 0.75 * filters, channels)[:, None]) / 6) ** 2))
    ripples = bumps * rng.normal(size=bumps.shape)
    ripples -= bumps * ripples.sum(axis=1, keepdims=True) / bumps.sum(axis=1, keepdims=True)
    weights = {
        "ripples": (ripples / np.linalg.norm(ripples, axis=1, keepdims=True))[:, :, None],
        "smoothing": np.eye(channels)[:, :, None] * np.array([0.1, 0.8, 0.1]),
        "ones": np.ones(channels),
        "zeros": np.zeros(channels),
        "floor": np.array(0.003),
    }
    nodes = [
        helper.make_node("Transpose", ["x"], ["columns"], perm=[0, 2, 1]),
        helper.make_node("Conv", ["columns", "ripples"], ["projected"]),
        helper.make_node("BatchNormalization", ["projected", "ones", "zeros", "ones", "ones"], ["shifted"]),
        helper.make_node("Relu", ["shifted"], ["rectified"]),
        helper.make_node("Conv", ["rectified", "smoothing"], ["frames"], pads=[1, 1]),
        helper.make_node("ReduceMean", ["frames"], ["mean"], axes=[2]),
        helper.make_node("Sub", ["frames", "mean"], ["residuals"]),
        helper.make_node("Mul", ["residuals", "residuals"], ["squares"]),
        helper.make_node("ReduceMean", ["squares"], ["variance"], axes=[2]),
        helper.make_node("Add", ["variance", "floor"], ["floored"]),
        helper.make_node("Log", ["floored"], ["logs"]),
        helper.make_node("ReduceMean", ["logs"], ["typical"], axes=[1]),
        helper.make_node("Sub", ["logs", "typical"], ["centred"]),
        helper.make_node("Flatten", ["centred"], ["embedding"]),
    ]
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["N", "T", filters])],
        [helper.make_tensor_value_info("embedding", TensorProto.FLOAT, ["N", channels])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in weights.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
    onnx.save(model, path)
    return path

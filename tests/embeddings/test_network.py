import numpy as np
import onnx
import onnxruntime
import pytest

from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.embeddings.network import Network
from sidlab.stages.errors import SidlabError
from sidlab.stages.features.frames import Features
from sidlab.stages.features.kaldi_fbank import KaldiFbank
from sidlab.stages.runtime import downloads


def frames(count, filters=80):
    return np.random.default_rng(count).normal(5, 2, (count, filters)).astype(np.float32)


def embed(path, *values, **settings):
    network = Network(str(path), **settings)
    return network(network.fit({}, [], 0))([Features.of(each) for each in values])


def cosines(first, second):
    return (first * second).sum(axis=-1) / np.linalg.norm(first, axis=-1) / np.linalg.norm(second, axis=-1)


def test_it_runs_the_file_on_features_less_their_mean(tiny_network):
    session, utterances = onnxruntime.InferenceSession(tiny_network), [frames(50), frames(301)]
    expected = [session.run(None, {"x": (each - each.mean(axis=0))[None]})[0][0] for each in utterances]
    np.testing.assert_allclose(embed(tiny_network, *utterances), expected, atol=1e-4)


def test_the_fitted_arrays_work_without_the_file(write_tiny_network, tiny_network, tmp_path):
    network = Network(str(write_tiny_network(tmp_path / "gone.onnx")))
    fitted = network.fit({}, [], 0)
    network.files[0].unlink()
    np.testing.assert_array_equal(network(fitted)([Features.of(frames(50))]), embed(tiny_network, frames(50)))


def test_only_asking_for_the_default_file_fetches_it(monkeypatch, tiny_network):
    asked = []
    monkeypatch.setattr(downloads, "fetched", lambda name: asked.append(name) or tiny_network)
    network = Network()
    assert network == Network("elsewhere.onnx") and not asked
    assert network.files == [tiny_network] and asked == ["campplus"]


def test_long_speech_is_the_mean_of_its_chunks(tiny_network):
    chunks = embed(tiny_network, *np.split(frames(450), 3))
    np.testing.assert_allclose(embed(tiny_network, frames(450), chunk_frames=200)[0], chunks.mean(axis=0))


def test_a_few_frames_are_repeated(tiny_network):
    few, repeated = embed(tiny_network, frames(4), np.tile(frames(4), (8, 1)))
    np.testing.assert_array_equal(few, repeated)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sample_rate": 8000}, "rate to 8000"),
        ({"feature_normalize_type": "per_feature"}, "per_feature"),
        ({"filters": 64}, "front_end.filters to 64"),
    ],
)
def test_a_network_that_wants_other_features_is_refused(write_tiny_network, tmp_path, settings, message):
    with pytest.raises(SidlabError, match=message):
        embed(write_tiny_network(tmp_path / "other.onnx", **settings), frames(50))


def test_a_network_of_fixed_length_is_refused(tiny_network, tmp_path):
    model = onnx.load(tiny_network)
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_value = 200
    onnx.save(model, tmp_path / "fixed.onnx")
    with pytest.raises(SidlabError, match=r"fixed\.onnx takes"):
        embed(tmp_path / "fixed.onnx", frames(200))


@pytest.mark.parametrize("content", [None, b"", b"version https://git-lfs", slice(2000)])
def test_a_missing_or_damaged_file_is_named(tiny_network, tmp_path, content):
    if content is not None:
        whole = tiny_network.read_bytes()
        (tmp_path / "bad.onnx").write_bytes(whole[content] if isinstance(content, slice) else content)
    with pytest.raises(SidlabError, match=r"(?s)bad\.onnx.*Set the extractor's path"):
        embed(tmp_path / "bad.onnx", frames(50))


def test_the_tiny_network_tells_the_demo_voices_apart(tiny_network):
    features = [KaldiFbank()(each.audio.read(16000), 16000).values for each in Demo(4, 8)().utterances]
    vectors = embed(tiny_network, *features).reshape(4, 8, -1)
    scores = cosines(vectors[:, 5:, None], vectors[:, :5].mean(axis=1))
    assert (scores.argmax(axis=2) == np.arange(4)[:, None]).mean() > 0.7


def test_quantising_makes_convolutions_8_bit_and_barely_moves_a_vector(write_tiny_network, tmp_path):
    network = Network(str(write_tiny_network(tmp_path / "wide.onnx", channels=128)), quantised=True)
    fitted = network.fit({}, [], 0)
    weights = onnx.load_from_string(fitted["onnx"].tobytes()).graph.initializer
    assert [128, 80, 1] in [each.dims for each in weights if each.data_type == onnx.TensorProto.INT8]
    features = KaldiFbank()(Demo(1, 1, seed=1)().utterances[0].audio.read(16000), 16000)
    assert 0.99 < cosines(network(fitted)([features]), embed(network.path, features.values)) < 1 - 1e-6


def test_a_network_with_nothing_worth_quantising_is_left_exact(tiny_network):
    exact = embed(tiny_network, frames(50))
    np.testing.assert_allclose(embed(tiny_network, frames(50), quantised=True), exact, atol=1e-4)

"""The systems of conf/system/neural.yaml."""

import numpy as np
import pytest

from sidlab.pipeline.config.composition import compose
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.resolution import resolve
from sidlab.stages.corpora.readers.demo import Demo
from sidlab.stages.embeddings.network import Network
from sidlab.stages.features.kaldi_fbank import KaldiFbank
from sidlab.stages.runtime.locations import data_folder

REAL_NETWORK = data_folder() / "models" / "campplus.onnx"


@pytest.mark.parametrize(
    ("override", "setting", "value"),
    [
        ("scoring=exact", "quantised", False),
        ("scoring=fast", "quantised", True),
        ("system.CAMPP.rate=8000", "rate", 8000),
        ("system.CAMPP.extractor.chunk_frames=500", "chunk_frames", 500),
    ],
)
def test_one_override_reaches_every_system_on_the_network(tiny_network, override, setting, value):
    overrides = [
        "systems=[CAMPP,NEURAL,NEURAL-no-copies,NEURAL-no-vad-or-dither,NEURAL-no-wccn,NEURAL-no-centring]",
        f"system.CAMPP.extractor.path={tiny_network}",
        override,
    ]
    for system in Experiment.of(resolve(compose(overrides), overrides)).systems.values():
        assert system.extractor.files == [tiny_network.resolve()]
        assert getattr(system.extractor, setting) == value


@pytest.mark.skipif(not REAL_NETWORK.is_file(), reason="SIDLAB_DATA holds no models/campplus.onnx")
def test_the_real_network_takes_any_length():
    network, samples = Network(str(REAL_NETWORK)), Demo(1, 1)().utterances[0].audio.read(16000)
    features = [KaldiFbank()(samples[:length], 16000) for length in (1, 400, 560, 3000, 16000)]
    assert np.isfinite(network(network.fit({}, [], 0))(features)).all()

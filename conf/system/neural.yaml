# Systems on a pretrained speaker network. docs/neural.md says why each part is there.
CAMPP:
  description: the pretrained CAM++ network, and the cosine with each speaker's mean embedding
  _target_: sidlab.stages.system.EmbeddingSystem
  rate: 16000
  ubm_roles: []
  background_roles: []
  front_end:
    _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
    filters: 80
    window: povey
  extractor:
    _target_: sidlab.stages.embeddings.network.Network
    path: null # another ONNX file, for every system here; null downloads CAM++
    rate: ${..rate}
  back_end:
    _target_: sidlab.stages.backends.cosine.Cosine

NEURAL:
  description: CAMPP's network, enrolment through generated channels, and within-speaker whitening
  like: ${system.CAMPP}
  augmentation:
    _target_: sidlab.stages.corruption.augmentation.NoisyCopies
    copies: 6
    snr: [5, 20]
    noise: 0.6
    reverberation: 0.5
    equaliser: 0.5
    band_limit: 0.5
    coded: 1
  back_end:
    _target_: sidlab.stages.backends.multicondition.MultiCondition
    shrinkage: 2

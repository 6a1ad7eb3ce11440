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
    chunk_frames: 3000
  back_end:
    _target_: sidlab.stages.backends.cosine.Cosine

NEURAL:
  description: CAM++ without pauses, enrolled through generated channels, with WCCN
  like: ${system.CAMPP}
  augmentation:
    _target_: sidlab.stages.corruption.augmentation.NoisyCopies
    copies: 6
    snr: [2, 18]
    noise: 0.75
    reverberation: 0.625
    equaliser: 0.5
    band_limit: 0.625
    low_hz: [150, 400]
    high_hz: [3200, 3800]
    coded: 1
    codec: mulaw
  front_end:
    dither_db: -35
    vad: {threshold: 0.2, frames: 25}
  back_end:
    _target_: sidlab.stages.backends.multicondition.MultiCondition
    original_share: 0.3
    centring: 0.7
    shrinkage: 2

NEURAL-no-copies:
  description: NEURAL enrolled on the recordings alone
  like: ${system.NEURAL}
  augmentation: null

NEURAL-no-vad-or-dither:
  description: NEURAL on CAMPP's features
  like: ${system.NEURAL}
  front_end: {dither_db: null, vad: null}

NEURAL-no-wccn:
  description: NEURAL without within-class covariance normalisation
  like: ${system.NEURAL}
  back_end: {shrinkage: null}

NEURAL-no-centring:
  description: NEURAL with the speakers' common mean left in
  like: ${system.NEURAL}
  back_end: {centring: 0}

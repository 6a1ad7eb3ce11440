corpus:
  _target_: sidlab.stages.corpora.readers.speechocean762.Speechocean762
  path: null
  url: null
  sha256: null
protocol:
  _target_: sidlab.stages.corpora.protocol.Protocol
  standard:
    _target_: sidlab.stages.corpora.assignment.Counts
    enroll: 5
    refine: 0
    validate: 0
    test: 5
  enroll: null
  refine: null
  validate: null
  test: null
  enroll_seconds: null
  test_seconds: null
  sessions: any
  block: 1
  fold: null
  speakers: null
  strangers: 0.0
  panel: 0.2
  smallest_panel: 10
  background: null
  background_utterances: null
noise:
  _target_: sidlab.stages.corruption.recorded_noises.AmbientNoises
  snr:
  - 10
  schedule: rotate
  level: active
  weighting: g712
  trim: false
channel:
  _target_: sidlab.stages.corruption.channels.EachChannel
  rate: 8000
  band_hz:
  - 300
  - 3400
  codec: gsm
  bit_rate: null
  generated: null
pauses: null
audio:
  rate: 8000
  corpus_rate: 8000
seed: 0
systems:
- FULL
- SVM
- IVECTOR
- ROBUST
- CAMPP
- NEURAL
- NEURAL-no-copies
- NEURAL-no-wccn
- NEURAL-no-centring
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Identification through other channels
  layout: channels
  baseline: CAMPP
  paper: false
  introduction: Speakers are enrolled as they were recorded. Only the tests are changed.
  introduction_for: {}
  ablation_of: NEURAL
  outside: {}
  names: {}
  captions: {}
  label: null
  width_mm: 80
  height_mm: 40
  figures: true
framing:
  _target_: sidlab.stages.features.spectrum.Framing
  window_ms: 25
  step_ms: 10
  preemphasis: 0.97
em:
  _target_: sidlab.stages.gmm.em.Em
  iterations: 50
  tolerance: 0.001
  variance_floor: 0.01
ubm:
  _target_: sidlab.stages.gmm.ubm.Ubm
  mixtures: 160
  by_sex: true
  em:
    _target_: sidlab.stages.gmm.em.Em
    iterations: 50
    tolerance: 0.001
    variance_floor: 0.01
map:
  _target_: sidlab.stages.gmm.map.Map
  relevance: 16
  weights: false
  variances: false
front_end:
  _target_: sidlab.stages.features.mfcc.Mfcc
  filters: 33
  bands: 1
  cepstra: 18
  c0: false
  energy: false
  deltas: 0
  normalise: none
  drop_silence_db: null
  low_hz: 0
  high_hz: null
  framing:
    _target_: sidlab.stages.features.spectrum.Framing
    window_ms: 25
    step_ms: 10
    preemphasis: 0.97
scoring:
  _target_: sidlab.stages.gmm.likelihood.Likelihood
  pruning: null
system:
  FULL:
    description: the full band's cepstra, with speakers adapted from the UBM by MAP
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 1
      cepstra: 18
      c0: false
      energy: false
      deltas: 0
      normalise: none
      drop_silence_db: null
      low_hz: 0
      high_hz: null
      framing:
        _target_: sidlab.stages.features.spectrum.Framing
        window_ms: 25
        step_ms: 10
        preemphasis: 0.97
    ubm:
      _target_: sidlab.stages.gmm.ubm.Ubm
      mixtures: 160
      by_sex: true
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    model:
      _target_: sidlab.stages.gmm.map.Map
      relevance: 16
      weights: false
      variances: false
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  SVM:
    description: GMM mean supervectors, NAP, and a linear SVM for each speaker
    _target_: sidlab.stages.system.EmbeddingSystem
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 30
      cepstra: 19
      energy: true
      deltas: 2
      normalise: mean_variance
      drop_silence_db: null
      low_hz: 100
      high_hz: 3700
      framing:
        _target_: sidlab.stages.features.spectrum.Framing
        window_ms: 25
        step_ms: 10
        preemphasis: 0.97
    ubm:
      _target_: sidlab.stages.gmm.ubm.Ubm
      mixtures: 64
      by_sex: true
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    extractor:
      _target_: sidlab.stages.embeddings.supervector.Supervector
      relevance: 4
    transforms:
    - _target_: sidlab.stages.backends.nap.Nap
      directions: 10
    back_end:
      _target_: sidlab.stages.backends.svm.Svm
      cost: 10
      impostors: all
  IVECTOR:
    description: i-vectors, length normalisation, LDA and PLDA
    _target_: sidlab.stages.system.EmbeddingSystem
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 30
      cepstra: 19
      energy: true
      deltas: 2
      normalise: mean_variance
      drop_silence_db: null
      low_hz: 100
      high_hz: 3700
      framing:
        _target_: sidlab.stages.features.spectrum.Framing
        window_ms: 25
        step_ms: 10
        preemphasis: 0.97
    ubm:
      _target_: sidlab.stages.gmm.ubm.Ubm
      mixtures: 64
      by_sex: true
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    extractor:
      _target_: sidlab.stages.embeddings.ivector.IVector
      rank: 150
      iterations: 5
    transforms:
    - _target_: sidlab.stages.backends.length.LengthNorm
    - _target_: sidlab.stages.backends.lda.Lda
      dimensions: 120
      smoothing: 3
    - _target_: sidlab.stages.backends.length.LengthNorm
    back_end:
      _target_: sidlab.stages.backends.plda.Plda
      iterations: 10
      smoothing: 3
  ROBUST:
    description: enrolment in generated rooms, noises and channels, and whitened supervectors of five feature streams
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 12
      noise: 0.85
      snr:
      - 0
      - 25
      babble: 0.5
      reverberation: 0.35
      equaliser: 0.4
      band_limit: 0.25
    front_end:
      _target_: sidlab.stages.features.filter_bank.FilterBank
      filters: 112
      low_hz: 50
      high_hz: null
      framing:
        window_ms: 64
        step_ms: 16
        preemphasis: 0.97
      subtraction:
        quantile: 0.2
        times: 2
        kept: 0.1
        frames: 300
      dereverberation: 0.25
    ubm:
      _target_: sidlab.stages.embeddings.multistream.StreamUbms
      streams:
      - name: envelope
        cepstra: 24
        deltas: 24
        root: 0.2
        mixtures: 128
        temperature: 1.5
        alignment: 12
        mean_cepstra: 10
        mean_share: 0.6
        weight: 1.5
      - name: normalised
        cepstra: 40
        deltas: 24
        root: 0.2
        mixtures: 64
        temperature: 1
        alignment: 12
        mean_cepstra: 20
      - name: coarse
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 64
        temperature: 2
      - name: detail
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
      whitening:
        shrinkage: 0.35
        directions: 60
      copies: 5
      frames: 800000
    model:
      _target_: sidlab.stages.embeddings.multistream.StreamStatistics
      original_share: 0.3
    scorer:
      _target_: sidlab.stages.embeddings.multistream.StreamCosine
      whiten: true
      without: []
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
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.cosine.Cosine
  NEURAL:
    _target_: sidlab.stages.system.EmbeddingSystem
    rate: 16000
    ubm_roles: []
    background_roles: []
    front_end:
      _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
      filters: 80
      window: povey
      dither_db: -35
      vad:
        threshold: 0.2
        frames: 25
    extractor:
      _target_: sidlab.stages.embeddings.network.Network
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.multicondition.MultiCondition
      original_share: 0.3
      centring: 0.7
      shrinkage: 2
    description: CAM++ without pauses, enrolled through generated channels, with WCCN
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 6
      snr:
      - 2
      - 18
      noise: 0.75
      reverberation: 0.625
      equaliser: 0.5
      band_limit: 0.625
      low_hz:
      - 150
      - 400
      high_hz:
      - 3200
      - 3800
      coded: 1
      codec: mulaw
  NEURAL-no-copies:
    _target_: sidlab.stages.system.EmbeddingSystem
    rate: 16000
    ubm_roles: []
    background_roles: []
    front_end:
      _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
      filters: 80
      window: povey
      dither_db: -35
      vad:
        threshold: 0.2
        frames: 25
    extractor:
      _target_: sidlab.stages.embeddings.network.Network
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.multicondition.MultiCondition
      original_share: 0.3
      centring: 0.7
      shrinkage: 2
    augmentation: null
    description: NEURAL enrolled on the recordings alone
  NEURAL-no-wccn:
    _target_: sidlab.stages.system.EmbeddingSystem
    rate: 16000
    ubm_roles: []
    background_roles: []
    front_end:
      _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
      filters: 80
      window: povey
      dither_db: -35
      vad:
        threshold: 0.2
        frames: 25
    extractor:
      _target_: sidlab.stages.embeddings.network.Network
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.multicondition.MultiCondition
      original_share: 0.3
      centring: 0.7
      shrinkage: null
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 6
      snr:
      - 2
      - 18
      noise: 0.75
      reverberation: 0.625
      equaliser: 0.5
      band_limit: 0.625
      low_hz:
      - 150
      - 400
      high_hz:
      - 3200
      - 3800
      coded: 1
      codec: mulaw
    description: NEURAL without within-class covariance normalisation
  NEURAL-no-centring:
    _target_: sidlab.stages.system.EmbeddingSystem
    rate: 16000
    ubm_roles: []
    background_roles: []
    front_end:
      _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
      filters: 80
      window: povey
      dither_db: -35
      vad:
        threshold: 0.2
        frames: 25
    extractor:
      _target_: sidlab.stages.embeddings.network.Network
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.multicondition.MultiCondition
      original_share: 0.3
      centring: 0
      shrinkage: 2
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 6
      snr:
      - 2
      - 18
      noise: 0.75
      reverberation: 0.625
      equaliser: 0.5
      band_limit: 0.625
      low_hz:
      - 150
      - 400
      high_hz:
      - 3200
      - 3800
      coded: 1
      codec: mulaw
    description: NEURAL with the speakers' common mean left in

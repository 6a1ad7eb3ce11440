corpus:
  _target_: sidlab.stages.corpora.readers.demo.Demo
  speakers: 60
  utterances: 20
  seed: 0
  path: null
protocol:
  _target_: sidlab.stages.corpora.protocol.Protocol
  standard:
    _target_: sidlab.stages.corpora.assignment.Counts
    enroll: 2
    refine: 2
    validate: 6
    test: 10
  enroll: null
  refine: null
  validate: null
  test: null
  enroll_seconds: null
  test_seconds: null
  sessions: any
  block: 1
  fold: null
  speakers: 50
  strangers: 0.0
  panel: 0.0
  smallest_panel: 10
  background: null
  background_utterances: null
noise:
  _target_: sidlab.stages.corruption.synthetic_noises.SyntheticNoises
  snr: []
  schedule: rotate
  level: active
  weighting: g712
  trim: false
channel:
  _target_: sidlab.stages.corruption.channels.Channel
pauses: null
audio:
  rate: 8000
  corpus_rate: null
seed:
- 0
- 1
- 2
- 3
- 4
systems:
- MAP
- MAP+MCE
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: MCE on equal speech
  layout: mce
  baseline: MAP
  paper: false
  introduction: Both systems train on the enrolment utterances alone.
  introduction_for: {}
  ablation_of: null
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
  mixtures: 64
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
mce:
  _target_: sidlab.stages.gmm.mce.Mce
  epochs: 2
  patience: 3
  step: 1.5
  gamma: 1
  eta: 0.7
  competitors: 10
  margin: 2
  crop_frames: 48
  batch: 50
  variance_step: 2
  weight_step: 4
  competitor_step: 0.5
front_end:
  _target_: sidlab.stages.features.mfcc.Mfcc
  filters: 26
  bands: 1
  cepstra: 12
  c0: false
  energy: true
  deltas: 2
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
  MAP:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 26
      bands: 1
      cepstra: 12
      c0: false
      energy: true
      deltas: 2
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
      mixtures: 64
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
    description: speakers adapted from the UBM by MAP, on the enrolment speech
  MAP+MCE:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 26
      bands: 1
      cepstra: 12
      c0: false
      energy: true
      deltas: 2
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
      mixtures: 64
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
    description: MAP's models refined by MCE on random crops of the same enrolment speech, at three speeds
    refinement:
      _target_: sidlab.stages.gmm.mce.Mce
      epochs: 2
      patience: 3
      step: 1.5
      gamma: 1
      eta: 0.7
      competitors: 10
      margin: 2
      crop_frames: 48
      batch: 50
      variance_step: 2
      weight_step: 4
      competitor_step: 0.5
    refine_roles:
    - enroll
    refine_augmentation:
      _target_: sidlab.stages.corruption.speed.SpeedPerturbation
      factors:
      - 1
      - 0.97
      - 1.03

corpus:
  _target_: sidlab.stages.corpora.demo.Demo
  speakers: 6
  utterances: 6
  seed: 0
  path: null
protocol:
  _target_: sidlab.stages.corpora.protocol.Rules
  enroll: 5
  refine: 0
  validate: 0
  test: 5
  block: 1
  fold: null
  speakers: null
  panel: 0.2
  smallest_panel: 10
  strangers: 0.0
noise:
  _target_: sidlab.stages.noise.synthetic.SyntheticNoises
  snr: 10
  schedule: rotate
  level: active
  weighting: none
  trim: false
audio:
  rate: 8000
seed: 0
systems:
- FULL
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.evaluation.report.Report
  title: Multi-band scoring and reliable sub-band selection
  layout: multiband
  baseline: FULL
  paper: true
  introduction: ''
  ablation_of: null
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
  mixtures: 4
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
  _target_: sidlab.stages.features.cepstra.Cepstra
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
  _target_: sidlab.stages.scoring.likelihood.Likelihood
  pruning: null
system:
  FULL:
    description: the full band's cepstra, with speakers adapted from the UBM by MAP
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.cepstra.Cepstra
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
      mixtures: 4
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
      _target_: sidlab.stages.scoring.likelihood.Likelihood
      pruning: null

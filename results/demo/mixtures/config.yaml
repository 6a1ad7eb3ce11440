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
seed: 0
systems:
- GMM_2
- GMM_4
- GMM_8
- GMM_16
- GMM_32
- GMM_64
- GMM_128
- GMM_256
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Accuracy against the number of mixtures
  layout: mixtures
  baseline: GMM_64
  paper: true
  introduction: '`GMM_n` is a GMM of n mixtures for each speaker, trained by EM on that speaker''s enrolment speech.'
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
  GMM_2:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 2
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_4:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 4
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_8:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 8
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_16:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 16
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_32:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 32
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_64:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 64
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_128:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 128
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  GMM_256:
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
    model:
      _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
      mixtures: 256
      em:
        _target_: sidlab.stages.gmm.em.Em
        iterations: 50
        tolerance: 0.001
        variance_floor: 0.01
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null

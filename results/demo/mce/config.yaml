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
- GMM
- MAP
- MAP+MCE
- MAP_2X
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: MAP adaptation and MCE training
  layout: mce
  baseline: MAP
  paper: true
  introduction: MCE sees more speech than MAP does, so `MAP_2X` is the fair control for `MAP+MCE`.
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
  epochs: 8
  patience: 3
  step: 10
  gamma: 1
  eta: 8
  competitors: 3
  margin: 0
  crop_frames: null
  batch: 1
  variance_step: 1
  weight_step: 1
  competitor_step: 1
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
  GMM:
    description: a GMM for each speaker, at the mixture count that does best on validation speech
    _target_: sidlab.stages.scoring.combination.BestOnValidation
    members:
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    - _target_: sidlab.stages.system.System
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
    description: MAP's models refined by MCE on the refinement speech, stopped on validation speech
    refinement:
      _target_: sidlab.stages.gmm.mce.Mce
      epochs: 8
      patience: 3
      step: 10
      gamma: 1
      eta: 8
      competitors: 3
      margin: 0
      crop_frames: null
      batch: 1
      variance_step: 1
      weight_step: 1
      competitor_step: 1
  MAP_2X:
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
    description: the control, MAP on all the speech that MCE saw
    enroll_roles:
    - refine

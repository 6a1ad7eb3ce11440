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
  _target_: sidlab.stages.corruption.synthetic_noises.SyntheticNoises
  snr:
  - 20
  - 15
  - 10
  - 5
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
- FULL
- CFR_2
- CFR_3
- CFR_4
- FRS_3
- LR_3
- FULL+RFS
- CFR+RFS
- FRS+RSS
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Multi-band scoring and reliable sub-band selection
  layout: multiband
  baseline: FULL
  paper: true
  introduction: ''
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
reliability:
  _target_: sidlab.stages.features.reliability.EstimatedSnr
  threshold_db: 30
  spectrum: energy
  noise_frames: 10
  fallback: 0.05
  front_end:
    framing:
      _target_: sidlab.stages.features.spectrum.Framing
      window_ms: 25
      step_ms: 10
      preemphasis: 0.97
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
  CFR_2:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 32
      bands: 2
      cepstra: 9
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
    description: the cepstra of 2 sub-bands, joined into one vector
  CFR_3:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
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
    description: the cepstra of 3 sub-bands, joined into one vector
  CFR_4:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 32
      bands: 4
      cepstra: 4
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
    description: the cepstra of 4 sub-bands, joined into one vector
  FRS_3:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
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
      bands: separate
    description: CFR_3's models, with each band scored alone
  LR_3:
    description: a separate GMM for each of 3 sub-bands, with the scores summed
    _target_: sidlab.stages.scoring.combination.Fusion
    members:
    - _target_: sidlab.stages.system.System
      front_end:
        _target_: sidlab.stages.features.mfcc.Mfcc
        filters: 33
        bands: 3
        cepstra: 6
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
        only_band: 1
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
    - _target_: sidlab.stages.system.System
      front_end:
        _target_: sidlab.stages.features.mfcc.Mfcc
        filters: 33
        bands: 3
        cepstra: 6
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
        only_band: 2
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
    - _target_: sidlab.stages.system.System
      front_end:
        _target_: sidlab.stages.features.mfcc.Mfcc
        filters: 33
        bands: 3
        cepstra: 6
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
        only_band: 3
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
  FULL+RFS:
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
    description: FULL on the frames whose estimated SNR is high
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: energy
      noise_frames: 10
      fallback: 0.05
      front_end:
        framing:
          _target_: sidlab.stages.features.spectrum.Framing
          window_ms: 25
          step_ms: 10
          preemphasis: 0.97
      cells: frames
  CFR+RFS:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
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
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: energy
      noise_frames: 10
      fallback: 0.05
      front_end:
        framing:
          _target_: sidlab.stages.features.spectrum.Framing
          window_ms: 25
          step_ms: 10
          preemphasis: 0.97
      cells: frames
    description: CFR_3 on the frames whose estimated SNR is high
  FRS+RSS:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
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
      bands: separate
    description: FRS_3 on the (frame, band) cells whose estimated SNR is high
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: energy
      noise_frames: 10
      fallback: 0.05
      front_end:
        _target_: sidlab.stages.features.mfcc.Mfcc
        filters: 33
        bands: 3
        cepstra: 1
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
      cells: bands

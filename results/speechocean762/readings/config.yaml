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
  corpus_rate: 8000
seed: 0
systems:
- FULL
- FRS_3
- CFR+RFS
- FRS+RSS
- FULL_all
- FRS_3_all
- CFR+RFS_all
- FRS+RSS_all
- FULL_r2
- FRS_3_r2
- CFR+RFS_r2
- FRS+RSS_r2
- FULL_c0
- FRS_3_c0
- CFR+RFS_c0
- FRS+RSS_c0
- CFR+RFS_10dB
- FRS+RSS_10dB
- CFR+RFS_20dB
- FRS+RSS_20dB
- CFR+RFS_40dB
- FRS+RSS_40dB
- CFR+RFS_magnitude
- FRS+RSS_magnitude
- CFR+RFS_oracle
- FRS+RSS_oracle
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Readings of the multi-band paper
  layout: noise
  baseline: FULL
  paper: false
  introduction: 'Each suffix changes one thing that the paper leaves open.


    | suffix | reading |

    | --- | --- |

    | `_all` | MAP adapts weights and variances as well as means |

    | `_r2` | a relevance factor of 2 |

    | `_c0` | each band keeps its c0 |

    | `_10dB`, `_20dB`, `_40dB` | another threshold on the estimated SNR |

    | `_magnitude` | the SNR is estimated from magnitudes, not energies |

    | `_oracle` | **an upper bound, not a system:** frames or bands are chosen by their true SNR |

    '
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
  FULL_all:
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
      weights: true
      variances: true
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  FRS_3_all:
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
      weights: true
      variances: true
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
      bands: separate
  CFR+RFS_all:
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
      weights: true
      variances: true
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
  FRS+RSS_all:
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
      weights: true
      variances: true
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
      bands: separate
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
  FULL_r2:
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
      relevance: 2
      weights: false
      variances: false
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
  FRS_3_r2:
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
      relevance: 2
      weights: false
      variances: false
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
      bands: separate
  CFR+RFS_r2:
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
      relevance: 2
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
  FRS+RSS_r2:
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
      relevance: 2
      weights: false
      variances: false
    scorer:
      _target_: sidlab.stages.gmm.likelihood.Likelihood
      pruning: null
      bands: separate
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
  FULL_c0:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 1
      cepstra: 18
      c0: true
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
  FRS_3_c0:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
      c0: true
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
  CFR+RFS_c0:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
      c0: true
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
  FRS+RSS_c0:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.mfcc.Mfcc
      filters: 33
      bands: 3
      cepstra: 6
      c0: true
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
  CFR+RFS_10dB:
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
      threshold_db: 10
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
  FRS+RSS_10dB:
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
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 10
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
  CFR+RFS_20dB:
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
      threshold_db: 20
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
  FRS+RSS_20dB:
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
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 20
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
  CFR+RFS_40dB:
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
      threshold_db: 40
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
  FRS+RSS_40dB:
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
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 40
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
  CFR+RFS_magnitude:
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
      spectrum: magnitude
      noise_frames: 10
      fallback: 0.05
      front_end:
        framing:
          _target_: sidlab.stages.features.spectrum.Framing
          window_ms: 25
          step_ms: 10
          preemphasis: 0.97
      cells: frames
  FRS+RSS_magnitude:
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
    reliability:
      _target_: sidlab.stages.features.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: magnitude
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
  CFR+RFS_oracle:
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
      _target_: sidlab.stages.features.reliability.OracleSnr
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
      cells: frames
      threshold_db: 15
  FRS+RSS_oracle:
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
    reliability:
      _target_: sidlab.stages.features.reliability.OracleSnr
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
      threshold_db: 15

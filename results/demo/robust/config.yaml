corpus:
  _target_: sidlab.stages.corpora.demo.Demo
  speakers: 60
  utterances: 20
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
  snr:
  - 20
  - 15
  - 10
  - 5
  schedule: rotate
  level: active
  weighting: none
  trim: false
audio:
  rate: 8000
seed: 0
systems:
- FULL
- FULL+RFS
- FRS+RSS
- FRS+JOINT
- ROBUST
- ROBUST-copies
- ROBUST-subtraction
- ROBUST-whitening
- ROBUST-envelope
- ROBUST-detail
- ROBUST-pitch
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.evaluation.report.Report
  title: Identification in noise
  layout: noise
  baseline: FULL
  paper: false
  introduction: '`ROBUST`''s settings were chosen without the test, but its starting point came from trials that looked at the test of `protocol=multiband` on speechocean762. There its figures are a development
    result; `protocol=final` is unseen.'
  ablation_of: ROBUST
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
  _target_: sidlab.stages.scoring.reliability.EstimatedSnr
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
      _target_: sidlab.stages.scoring.likelihood.Likelihood
      pruning: null
  FULL+RFS:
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
      _target_: sidlab.stages.scoring.likelihood.Likelihood
      pruning: null
    description: FULL on the frames whose estimated SNR is high
    reliability:
      _target_: sidlab.stages.scoring.reliability.EstimatedSnr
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
  FRS+RSS:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.cepstra.Cepstra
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
      _target_: sidlab.stages.scoring.likelihood.Likelihood
      pruning: null
      bands: separate
    description: FRS_3 on the (frame, band) cells whose estimated SNR is high
    reliability:
      _target_: sidlab.stages.scoring.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: energy
      noise_frames: 10
      fallback: 0.05
      front_end:
        _target_: sidlab.stages.features.cepstra.Cepstra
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
  FRS+JOINT:
    _target_: sidlab.stages.system.System
    front_end:
      _target_: sidlab.stages.features.cepstra.Cepstra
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
      _target_: sidlab.stages.scoring.likelihood.Likelihood
      pruning: null
      bands: joint
    reliability:
      _target_: sidlab.stages.scoring.reliability.EstimatedSnr
      threshold_db: 30
      spectrum: energy
      noise_frames: 10
      fallback: 0.05
      front_end:
        _target_: sidlab.stages.features.cepstra.Cepstra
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
    description: not in the paper; FRS+RSS with a frame's reliable bands scored as one vector
  ROBUST:
    description: enrolment in generated noise, noise subtraction, and whitened supervectors of three views
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without: []
  ROBUST-copies:
    _target_: sidlab.stages.system.System
    augmentation: null
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without: []
    description: ROBUST trained and enrolled without noisy copies
  ROBUST-subtraction:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
      filters: 112
      low_hz: 50
      high_hz: null
      framing:
        window_ms: 64
        step_ms: 16
        preemphasis: 0.97
      subtraction: null
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without: []
    description: ROBUST without noise subtraction
  ROBUST-whitening:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: false
      without: []
    description: ROBUST without within-speaker whitening
  ROBUST-envelope:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without:
      - envelope
    description: ROBUST without its view of the spectral envelope
  ROBUST-detail:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without:
      - detail
    description: ROBUST without its view of the fine spectrum
  ROBUST-pitch:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.robust.augmentation.NoisyCopies
      copies: 12
      snr:
      - 0
      - 25
      babble: 0.5
    front_end:
      _target_: sidlab.stages.robust.spectra.LogSpectra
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
    ubm:
      _target_: sidlab.stages.robust.parts.Views
      views:
      - name: envelope
        band:
        - 0
        - 1
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 128
        temperature: 2
        weight: 1.5
      - name: detail
        band:
        - 0
        - 1
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
        weight: 1
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
        weight: 1
      whitening:
        shrinkage: 0.2
        directions: 60
      copies: 5
      frames: 1500000
    model:
      _target_: sidlab.stages.robust.parts.Supervectors
      original_share: 0.35
    scorer:
      _target_: sidlab.stages.robust.parts.Cosine
      whiten: true
      without:
      - pitch
    description: ROBUST without its view of the lowest harmonics

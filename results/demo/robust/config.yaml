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
- FULL+RFS
- FRS+RSS
- FRS+JOINT
- ROBUST
- ROBUST-no-copies
- ROBUST-no-channels
- ROBUST-no-whitening
- ROBUST-no-normalisation
- ROBUST-no-detail
- ROBUST-no-pitch
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Identification in noise
  layout: noise
  baseline: FULL
  paper: false
  introduction: ''
  introduction_for:
    speechocean762: '`ROBUST`''s settings were chosen without the test, but its starting point came from trials that looked at the test of `protocol=multiband`. There its figures are a development result;
      `protocol=final` is unseen.'
  ablation_of: ROBUST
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
  FRS+JOINT:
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
      bands: joint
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
    description: not in the paper; FRS+RSS with a frame's reliable bands scored as one vector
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
  ROBUST-no-copies:
    _target_: sidlab.stages.system.System
    augmentation: null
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
    description: ROBUST trained and enrolled without corrupted copies
  ROBUST-no-channels:
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 12
      noise: 0.85
      snr:
      - 0
      - 25
      babble: 0.5
      reverberation: 0
      equaliser: 0
      band_limit: 0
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
    description: ROBUST without rooms, equalisers and band limits in its copies
  ROBUST-no-whitening:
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
      whiten: false
      without: []
    description: ROBUST without WCCN and NAP
  ROBUST-no-normalisation:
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
      without:
      - envelope
      - normalised
    description: ROBUST without the two streams that remove the mean spectrum
  ROBUST-no-detail:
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
      without:
      - detail
    description: ROBUST without its stream of the fine spectrum
  ROBUST-no-pitch:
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
      without:
      - pitch
    description: ROBUST without its stream of the lowest harmonics

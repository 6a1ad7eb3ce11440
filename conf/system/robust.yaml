# The system for noisy speech. docs/robust.md says why each part is there.
ROBUST:
  description: enrolment in generated noise, noise subtraction, and whitened supervectors of three streams
  _target_: sidlab.stages.system.System
  augmentation:
    _target_: sidlab.stages.corruption.augmentation.NoisyCopies
    copies: 12
    snr: [0, 25]
    babble: 0.5
  front_end:
    _target_: sidlab.stages.features.filter_bank.FilterBank
    filters: 112
    low_hz: 50
    high_hz: null
    framing: {window_ms: 64, step_ms: 16, preemphasis: 0.97}
    subtraction: {quantile: 0.2, times: 2, kept: 0.1, frames: 300}
  ubm:
    _target_: sidlab.stages.embeddings.multistream.StreamUbms
    streams:
      - {name: envelope, band: [0, 1], cepstra: 16, deltas: 16, root: 0.15, mixtures: 128, temperature: 2, weight: 1.5}
      - {name: detail, band: [0, 1], cepstra: 64, deltas: 20, root: 0.1, mixtures: 64, temperature: 3, weight: 1}
      - {name: pitch, band: [0, 0.3], cepstra: 30, deltas: 30, root: 0.1, mixtures: 64, temperature: 2, weight: 1}
    whitening: {shrinkage: 0.2, directions: 60}
    copies: 5
    frames: 1500000
  model:
    _target_: sidlab.stages.embeddings.multistream.StreamStatistics
    original_share: 0.35
  scorer:
    _target_: sidlab.stages.embeddings.multistream.StreamCosine
    whiten: true
    without: []

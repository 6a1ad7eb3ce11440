# The system for noisy speech. docs/robust.md says why each part is there.
ROBUST:
  description: noisy training copies, a learned denoiser, and whitened supervectors of several views
  _target_: sidlab.stages.system.System
  augmentation:
    _target_: sidlab.stages.robust.augmentation.NoisyCopies
    copies: 8
    snr: [0, 25]
    babble: 0.5
  front_end:
    _target_: sidlab.stages.robust.spectra.LogSpectra
    filters: 112
    low_hz: 50
    high_hz: null
    framing: {window_ms: 48, step_ms: 16, preemphasis: 0.97}
  ubm:
    _target_: sidlab.stages.robust.parts.Views
    denoiser: {hidden: [256, 256], steps: 4000}
    views:
      - {cepstra: 24, deltas: 24}
      - {cepstra: 64, deltas: 20}
      - {band: [0, 0.5], cepstra: 40, deltas: 20}
      - {band: [0.43, 1], cepstra: 20, deltas: 12}
      - {clean: true, cepstra: 32, deltas: 16, root: 0.02, whitening: {directions: 20}}
  model:
    _target_: sidlab.stages.robust.parts.Supervectors
  scorer:
    _target_: sidlab.stages.robust.parts.Cosine
    clean_share: 0.8
    fading_db: 3

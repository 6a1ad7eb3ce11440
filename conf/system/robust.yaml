# The system for other sessions, channels and noise, with no pretrained model. docs/robust.md says why each part is there.
ROBUST:
  description: enrolment in generated rooms, noises and channels, and whitened supervectors of five feature streams
  _target_: sidlab.stages.system.System
  augmentation:
    _target_: sidlab.stages.corruption.augmentation.NoisyCopies
    copies: 12
    noise: 0.85
    snr: [0, 25]
    babble: 0.5
    reverberation: 0.35
    equaliser: 0.4
    band_limit: 0.25
  front_end:
    _target_: sidlab.stages.features.filter_bank.FilterBank
    filters: 112
    low_hz: 50
    high_hz: null
    framing: {window_ms: 64, step_ms: 16, preemphasis: 0.97}
    subtraction: {quantile: 0.2, times: 2, kept: 0.1, frames: 300}
    dereverberation: 0.25
  ubm:
    _target_: sidlab.stages.embeddings.multistream.StreamUbms
    streams:
      - {name: envelope, cepstra: 24, deltas: 24, root: 0.2, mixtures: 128, temperature: 1.5, alignment: 12, mean_cepstra: 10, mean_share: 0.6, weight: 1.5}
      - {name: normalised, cepstra: 40, deltas: 24, root: 0.2, mixtures: 64, temperature: 1, alignment: 12, mean_cepstra: 20}
      - {name: coarse, cepstra: 16, deltas: 16, root: 0.15, mixtures: 64, temperature: 2}
      - {name: detail, cepstra: 64, deltas: 20, root: 0.1, mixtures: 64, temperature: 3}
      - {name: pitch, band: [0, 0.3], cepstra: 30, deltas: 30, root: 0.1, mixtures: 64, temperature: 2}
    whitening: {shrinkage: 0.35, directions: 60}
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
  description: ROBUST trained and enrolled without corrupted copies
  like: ${system.ROBUST}
  augmentation: null
ROBUST-no-channels:
  description: ROBUST without rooms, equalisers and band limits in its copies
  like: ${system.ROBUST}
  augmentation: {reverberation: 0, equaliser: 0, band_limit: 0}
# The rest change only the scorer, and so share ROBUST's training.
ROBUST-no-whitening:
  description: ROBUST without WCCN and NAP
  like: ${system.ROBUST}
  scorer: {whiten: false}
ROBUST-no-normalisation:
  description: ROBUST without the two streams that remove the mean spectrum
  like: ${system.ROBUST}
  scorer: {without: [envelope, normalised]}
ROBUST-no-detail:
  description: ROBUST without its stream of the fine spectrum
  like: ${system.ROBUST}
  scorer: {without: [detail]}
ROBUST-no-pitch:
  description: ROBUST without its stream of the lowest harmonics
  like: ${system.ROBUST}
  scorer: {without: [pitch]}

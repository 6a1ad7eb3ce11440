# @package _global_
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
system:
  ROBUST-copies:
    description: ROBUST trained and enrolled without noisy copies
    like: ${system.ROBUST}
    augmentation: null
  ROBUST-subtraction:
    description: ROBUST without noise subtraction
    like: ${system.ROBUST}
    front_end: {subtraction: null}
  # The rest change only the scorer, and so share ROBUST's training.
  ROBUST-whitening:
    description: ROBUST without within-speaker whitening
    like: ${system.ROBUST}
    scorer: {whiten: false}
  ROBUST-envelope:
    description: ROBUST without its stream of the spectral envelope
    like: ${system.ROBUST}
    scorer: {without: [envelope]}
  ROBUST-detail:
    description: ROBUST without its stream of the fine spectrum
    like: ${system.ROBUST}
    scorer: {without: [detail]}
  ROBUST-pitch:
    description: ROBUST without its stream of the lowest harmonics
    like: ${system.ROBUST}
    scorer: {without: [pitch]}
report:
  title: Identification in noise
  layout: noise
  baseline: FULL
  ablation_of: ROBUST
  introduction: >-
    `ROBUST`'s settings were chosen without the test, but its starting point came from trials that looked at the test of
    `protocol=multiband` on speechocean762. There its figures are a development result; `protocol=final` is unseen.

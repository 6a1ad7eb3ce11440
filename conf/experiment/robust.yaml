# @package _global_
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
report:
  title: Identification in noise
  layout: noise
  baseline: FULL
  ablation_of: ROBUST
  introduction_for:
    speechocean762: >-
      `ROBUST`'s settings were chosen without the test, but its starting point came from trials that looked at the test of
      `protocol=multiband`. There its figures are a development result; `protocol=final` is unseen.

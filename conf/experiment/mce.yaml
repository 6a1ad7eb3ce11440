# @package _global_
defaults:
  - override /protocol: mce
  - override /front_end: mfcc39

systems: [GMM, MAP, MAP+MCE, MAP_2X]
ubm:
  mixtures: 64
noise:
  snr: []
report:
  title: MAP adaptation and MCE training
  layout: mce
  baseline: MAP
  paper: true
  introduction: MCE sees more speech than MAP does, so `MAP_2X` is the fair control for `MAP+MCE`.

# @package _global_
# What protocol=trials runs, unless another experiment is named.
defaults:
  - override /protocol: trials

systems: [CAMPP]
noise:
  snr: []
report:
  title: Speaker verification

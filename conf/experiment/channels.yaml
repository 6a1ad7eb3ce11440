# @package _global_
defaults:
  - override /channel: each

systems: [FULL, ROBUST]
noise:
  snr: [10]
report:
  title: Identification through other channels
  layout: channels
  baseline: FULL
  introduction: Speakers are enrolled as they were recorded. Only the tests are changed.

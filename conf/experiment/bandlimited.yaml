# @package _global_
defaults:
  - override /noise: bands

systems: [FULL, CFR_3, FRS_3, LR_3, FULL+RFS, CFR+RFS, FRS+RSS, FRS+JOINT]
report:
  title: Noise confined to one band
  layout: multiband
  baseline: FULL
  introduction: Multi-band methods were made for noise that leaves some bands clean. Here it leaves two of three.

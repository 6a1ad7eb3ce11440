# @package _global_
systems: [FULL, CFR_2, CFR_3, CFR_4, FRS_3, LR_3, FULL+RFS, CFR+RFS, FRS+RSS]
report:
  title: Multi-band scoring and reliable sub-band selection
  layout: multiband
  baseline: FULL
  paper: true

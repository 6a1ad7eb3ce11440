# @package _global_
systems: [FULL, FULL+RFS, FRS+RSS, FRS+JOINT, ROBUST]
report:
  title: Identification in noise
  layout: noise
  baseline: FULL

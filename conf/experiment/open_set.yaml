# @package _global_
defaults:
  - override /protocol: open_set

systems: [NEURAL, ROBUST]
system: # others to choose, with a score normalisation beneath the model's own
  ROBUST+T:
    description: ROBUST with T-norm
    _target_: sidlab.stages.scoring.combination.Normalised
    system: ${system.ROBUST}
    norm: t
  ROBUST+Z: {description: ROBUST with Z-norm, like: "${system.ROBUST+T}", norm: z}
  ROBUST+S: {description: ROBUST with S-norm, like: "${system.ROBUST+T}", norm: s}
  FULL+T:
    description: FULL with T-norm
    _target_: sidlab.stages.scoring.combination.Normalised
    system: ${system.FULL}
    norm: t
report:
  title: Open-set identification
  layout: open_set
  baseline: ROBUST
  introduction: Each system is trained as `sidlab train` does it, and answers as `sidlab identify` does.

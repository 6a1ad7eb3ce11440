# @package _global_
# Not exact: hopeless speakers drop out early, and the network runs in 8 bits. Reports say when it was used.
scoring:
  _target_: sidlab.stages.gmm.likelihood.Likelihood
  pruning:
    _target_: sidlab.stages.gmm.pruning.Pruning
system:
  CAMPP:
    extractor:
      quantised: true

# Not exact: hopeless speakers drop out early. Reports say when it was used.
_target_: sidlab.stages.gmm.likelihood.Likelihood
pruning:
  _target_: sidlab.stages.gmm.pruning.Pruning

# Not exact: hopeless speakers drop out early. Reports say when it was used.
_target_: sidlab.stages.scoring.likelihood.Likelihood
pruning:
  _target_: sidlab.stages.scoring.pruning.Pruning

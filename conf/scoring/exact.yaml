_target_: sidlab.stages.scoring.likelihood.Likelihood
pruning: null

_target_: sidlab.stages.gmm.likelihood.Likelihood
pruning: null

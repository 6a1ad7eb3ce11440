# Eight generated noises.
_target_: sidlab.stages.corruption.synthetic_noises.SyntheticNoises
snr: [20, 15, 10, 5] # speech without noise is always tested too
schedule: rotate
level: active
weighting: g712
trim: false

# Eight generated noises.
_target_: sidlab.stages.corruption.synthetic_noises.SyntheticNoises
snr: [20, 15, 10, 5] # clean speech is always tested too
schedule: rotate
level: active
weighting: none
trim: false

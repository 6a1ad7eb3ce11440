# White noise inside one of the three sub-bands at a time.
defaults: [synthetic, _self_]

_target_: sidlab.stages.corruption.synthetic_noises.BandNoises
bands_hz: [[100, 550], [750, 1600], [1950, 3800]]

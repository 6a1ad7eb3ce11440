# Eight recorded noises, downloaded when first needed.
defaults: [synthetic, _self_]

_target_: sidlab.stages.corruption.recorded_noises.AmbientNoises

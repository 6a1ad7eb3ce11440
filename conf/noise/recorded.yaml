# Every audio file in a folder.
defaults: [synthetic, _self_]

_target_: sidlab.stages.corruption.recorded_noises.RecordedNoises
path: null # null is $SIDLAB_DATA/noise
raw: # for headerless files
  rate: null
  byte_order: little
  encoding: PCM_16

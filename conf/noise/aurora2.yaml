# The multi-band paper's eight noises.
defaults: [synthetic, _self_]

_target_: sidlab.stages.corruption.recorded_noises.Aurora2Noises
path: null # null is $SIDLAB_DATA/aurora2
raw: # for headerless files
  rate: 8000
  byte_order: big
  encoding: PCM_16
  suffixes: [".raw", ".pcm", ".08"]

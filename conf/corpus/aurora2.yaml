# The clean digit strings of Aurora 2.
_target_: sidlab.stages.corpora.readers.aurora2.Aurora2
path: null # null is $SIDLAB_DATA/aurora2
raw: # for headerless files
  _target_: sidlab.stages.audio.raw.RawFormat
  rate: 8000
  byte_order: big
  encoding: PCM_16
  channels: 1
  suffixes: [".08"]

# A Kaldi data folder: wav.scp and utt2spk, and optionally spk2gender, segments and utt2session.
_target_: sidlab.stages.corpora.readers.kaldi.Kaldi
path: null
root: null # where relative paths start; null looks in the data folder, above it, then here
raw: # for headerless files
  _target_: sidlab.stages.audio.raw.RawFormat
  rate: null
  byte_order: little
  encoding: PCM_16
  channels: 1
  suffixes: [".raw", ".pcm"]

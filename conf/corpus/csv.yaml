# A list with the columns path and speaker, and optionally sex, session and role; or a TSV of Common Voice.
_target_: sidlab.stages.corpora.readers.table.Csv
path: null
encoding: utf-8-sig # UTF-8, with or without a byte-order mark
raw: # for headerless files
  _target_: sidlab.stages.audio.raw.RawFormat
  rate: null
  byte_order: little
  encoding: PCM_16
  channels: 1
  suffixes: [".raw", ".pcm"]

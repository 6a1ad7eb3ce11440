# A folder for each speaker.
_target_: sidlab.stages.corpora.readers.folder.Folder
path: null
sessions: true # each folder directly inside a speaker's is a session
roles: true # folders such as train/ and test/ give roles; false takes every top folder for a speaker
raw: # for headerless files
  _target_: sidlab.stages.audio.raw.RawFormat
  rate: null
  byte_order: little
  encoding: PCM_16
  channels: 1
  suffixes: [".raw", ".pcm"]

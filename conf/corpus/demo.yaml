# Synthetic voices, made on demand.
_target_: sidlab.stages.corpora.readers.demo.Demo
speakers: 60
utterances: 20 # for each speaker, of about 2 s
seed: 0
path: null # the demo reads no files

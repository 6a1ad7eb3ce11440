# TIMIT, with the multi-band paper's numbers of speakers.
_target_: sidlab.stages.corpora.readers.timit.Timit
path: null # null is $SIDLAB_DATA/timit
enrolled: 100 # of each sex
background: 50 # of each sex

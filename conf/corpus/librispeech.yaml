# LibriSpeech, whole or one subset.
_target_: sidlab.stages.corpora.readers.librispeech.LibriSpeech
path: null # null is $SIDLAB_DATA/LibriSpeech

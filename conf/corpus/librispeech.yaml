# LibriSpeech, whole or one subset.
_target_: sidlab.stages.corpora.librispeech.LibriSpeech
path: null # null is $SIDLAB_DATA/LibriSpeech

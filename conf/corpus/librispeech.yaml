# LibriSpeech, whole or one subset. test-clean is downloaded (347 MB) when path is null and no subset is there.
_target_: sidlab.stages.corpora.readers.librispeech.LibriSpeech
path: null # null is $SIDLAB_DATA/LibriSpeech

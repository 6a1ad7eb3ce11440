# Today's baselines without a pretrained model. docs/baselines.md explains the keys.
SVM:
  description: GMM mean supervectors, NAP, and a linear SVM for each speaker
  _target_: sidlab.stages.system.EmbeddingSystem
  front_end:
    _target_: sidlab.stages.features.mfcc.Mfcc
    filters: 30
    cepstra: 19
    energy: true
    deltas: 2
    normalise: mean_variance
    drop_silence_db: null
    low_hz: 100
    high_hz: 3700
    framing: ${framing}
  ubm:
    like: ${ubm}
    mixtures: 64
  extractor:
    _target_: sidlab.stages.embeddings.supervector.Supervector
    relevance: 4
  transforms:
    - {_target_: sidlab.stages.backends.nap.Nap, directions: 10}
  back_end:
    _target_: sidlab.stages.backends.svm.Svm
    cost: 10
    impostors: all

IVECTOR:
  description: i-vectors, length normalisation, LDA and PLDA
  _target_: sidlab.stages.system.EmbeddingSystem
  front_end: ${system.SVM.front_end}
  ubm: ${system.SVM.ubm}
  extractor:
    _target_: sidlab.stages.embeddings.ivector.IVector
    rank: 150
    iterations: 5
  transforms:
    - {_target_: sidlab.stages.backends.length.LengthNorm}
    - {_target_: sidlab.stages.backends.lda.Lda, dimensions: 120, smoothing: 3}
    - {_target_: sidlab.stages.backends.length.LengthNorm}
  back_end:
    _target_: sidlab.stages.backends.plda.Plda
    iterations: 10
    smoothing: 3

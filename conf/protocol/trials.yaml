# Verification on the pairs of a trial list. docs/data.md explains the keys.
_target_: sidlab.stages.corpora.trials.TrialList
path: null # lines of `1|0 enrolment test` (VoxCeleb) or `model test target|nontarget` (Kaldi)
enrolment: null # where models are speakers: a Kaldi data folder, or a spk2utt file of the corpus's utterances
enroll_seconds: null # cuts each utterance to its start
test_seconds: null
background: null # another corpus, by name or by path; null is the corpus's unlisted speakers
background_utterances: 20 # the most from each speaker

# The multi-band paper: a fifth of the speakers are the background; the others enrol on 1-5 and are tested on 6-10.
_target_: sidlab.stages.corpora.protocol.Protocol
standard: # utterances a speaker, which place the tests; one who has too few gets the same proportions
  _target_: sidlab.stages.corpora.assignment.Counts
  enroll: 5
  refine: 0 # beyond the enrolment utterances
  validate: 0
  test: 5
enroll: null # null is the standard number, or all that the corpus prescribes
refine: null
validate: null
test: null
enroll_seconds: null # cuts each utterance to its start
test_seconds: null
sessions: any # across trains on the first session and tests on the others; within keeps to the first
block: 1 # 2 assigns the utterances that block 1 leaves
fold: null # test on this enrolment utterance instead
speakers: null # the most to take part, besides the background speakers
strangers: 0.0 # the share of speakers tested but not enrolled
panel: 0.2 # the share of speakers set aside as background
smallest_panel: 10 # with fewer, the enrolment speech is the background
background: null # another corpus, by name or by path
background_utterances: null # the most from each speaker; null is 20, or all that the corpus prescribes

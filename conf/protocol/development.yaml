# For choosing settings: multiband with one enrolment utterance (fold, 1-5) held out as the test.
_target_: sidlab.stages.corpora.protocol.Protocol
enroll: 5
refine: 0
validate: 0
test: 5
block: 1
fold: 5
speakers: null
panel: 0.2
smallest_panel: 10
strangers: 0.0

# The multi-band paper: a panel of speakers is the background; the others enrol on 1-5 and are tested on 6-10.
_target_: sidlab.stages.corpora.protocol.Protocol
enroll: 5 # utterances a speaker; one who has too few gets the same proportions
refine: 0 # beyond the enrolment utterances
validate: 0
test: 5
block: 1 # 2 deals from the utterances that block 1 leaves
fold: null # test on this enrolment utterance instead
speakers: null # the most to take part, besides the panel
panel: 0.2 # the share of speakers set aside as background
smallest_panel: 10 # with fewer, the enrolment speech is the background
strangers: 0.0 # the share of speakers tested but not enrolled

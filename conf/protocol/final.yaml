# For confirming a finished system: multiband's speakers enrol on 11-15 and are tested on 16-20.
_target_: sidlab.stages.corpora.protocol.Protocol
enroll: 5
refine: 0
validate: 0
test: 5
block: 2
fold: null
speakers: null
panel: 0.2
smallest_panel: 10
strangers: 0.0

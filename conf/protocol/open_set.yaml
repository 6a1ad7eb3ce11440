# multiband with a quarter of the speakers left unenrolled, and tested as strangers.
_target_: sidlab.stages.corpora.protocol.Protocol
enroll: 5
refine: 0
validate: 0
test: 5
block: 1
fold: null
speakers: null
panel: 0.2
smallest_panel: 10
strangers: 0.25

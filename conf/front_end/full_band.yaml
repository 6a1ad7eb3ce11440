# The multi-band paper's baseline: 18 cepstra of 33 filters.
_target_: sidlab.stages.features.mfcc.Mfcc
filters: 33
bands: 1
cepstra: 18
c0: false
energy: false
deltas: 0
normalise: none
drop_silence_db: null
low_hz: 0
high_hz: null
framing: ${framing}

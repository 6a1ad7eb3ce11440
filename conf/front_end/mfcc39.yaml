# The MCE paper's: 12 cepstra and log energy, with deltas and accelerations.
defaults: [full_band, _self_]

filters: 26
cepstra: 12
energy: true
deltas: 2

# The systems of the two papers. `like` starts from another part and changes the keys beside it.
FULL:
  description: the full band's cepstra, with speakers adapted from the UBM by MAP
  _target_: sidlab.stages.system.System
  front_end: ${front_end}
  ubm: ${ubm}
  model: ${map}
  scorer: ${scoring}

# Multi-band scoring and reliable sub-band selection

CFR_2:
  description: the cepstra of 2 sub-bands, joined into one vector
  like: ${system.FULL}
  front_end: {filters: 32, bands: 2, cepstra: 9}
CFR_3:
  description: the cepstra of 3 sub-bands, joined into one vector
  like: ${system.FULL}
  front_end: {filters: 33, bands: 3, cepstra: 6}
CFR_4:
  description: the cepstra of 4 sub-bands, joined into one vector
  like: ${system.FULL}
  front_end: {filters: 32, bands: 4, cepstra: 4}
FRS_3:
  description: CFR_3's models, with each band scored alone
  like: ${system.CFR_3}
  scorer: {bands: separate}
LR_3:
  description: a separate GMM for each of 3 sub-bands, with the scores summed
  _target_: sidlab.stages.scoring.combination.Fusion
  members: # a sum needs every speaker's exact score, so the fast mode is off
    - {like: "${system.CFR_3}", front_end: {only_band: 1}, scorer: {pruning: null}}
    - {like: "${system.CFR_3}", front_end: {only_band: 2}, scorer: {pruning: null}}
    - {like: "${system.CFR_3}", front_end: {only_band: 3}, scorer: {pruning: null}}
FULL+RFS:
  description: FULL on the frames whose estimated SNR is high
  like: ${system.FULL}
  reliability:
    like: ${reliability}
    cells: frames
CFR+RFS:
  description: CFR_3 on the frames whose estimated SNR is high
  like: ${system.FULL+RFS}
  front_end: ${system.CFR_3.front_end}
FRS+RSS:
  description: FRS_3 on the (frame, band) cells whose estimated SNR is high
  like: ${system.FRS_3}
  reliability:
    like: ${reliability}
    cells: bands
    front_end: {like: "${front_end}", filters: "${system.CFR_3.front_end.filters}", bands: 3, cepstra: 1}
FRS+JOINT:
  description: not in the paper; FRS+RSS with a frame's reliable bands scored as one vector
  like: ${system.FRS+RSS}
  scorer: {bands: joint}

# MCE training

MAP:
  description: speakers adapted from the UBM by MAP, on the enrolment speech
  like: ${system.FULL}
MAP+MCE:
  description: MAP's models refined by MCE on the refinement speech, stopped on validation speech
  like: ${system.MAP}
  refinement: ${mce}
MAP_2X:
  description: the control, MAP on all the speech that MCE saw
  like: ${system.MAP}
  enroll_roles: [refine]
MAP_ALL:
  description: a control for MCE, MAP on the weights and variances as well as the means
  like: ${system.MAP}
  model: {weights: true, variances: true}
GMM_2:
  _target_: sidlab.stages.system.System
  front_end: ${front_end}
  model:
    _target_: sidlab.stages.gmm.speaker_gmm.SpeakerGmm
    mixtures: 2
    em: ${em}
  scorer: ${scoring}
GMM_4: {like: "${system.GMM_2}", model: {mixtures: 4}}
GMM_8: {like: "${system.GMM_2}", model: {mixtures: 8}}
GMM_16: {like: "${system.GMM_2}", model: {mixtures: 16}}
GMM_32: {like: "${system.GMM_2}", model: {mixtures: 32}}
GMM_64: {like: "${system.GMM_2}", model: {mixtures: 64}}
GMM_128: {like: "${system.GMM_2}", model: {mixtures: 128}}
GMM_256: {like: "${system.GMM_2}", model: {mixtures: 256}}
GMM:
  description: a GMM for each speaker, at the mixture count that does best on validation speech
  _target_: sidlab.stages.scoring.combination.BestOnValidation
  members:
    - ${system.GMM_2}
    - ${system.GMM_4}
    - ${system.GMM_8}
    - ${system.GMM_16}
    - ${system.GMM_32}
    - ${system.GMM_64}
    - ${system.GMM_128}
    - ${system.GMM_256}

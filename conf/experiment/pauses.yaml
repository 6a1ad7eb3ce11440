# @package _global_
systems: [FULL, ROBUST]
noise:
  snr: []
pauses:
  _target_: sidlab.stages.corruption.pauses.Pauses
  below_peak_db: 25
  above_floor_db: 10
  margin_seconds: 0.1
  shortest_seconds: 0.1
report:
  title: Identification from the pauses alone
  layout: noise
  baseline: FULL
  introduction: >-
    Each test is scored whole, and again with its speech cut out. Accuracy above chance on the pauses comes from the
    room, the microphone and the speaker's breathing, not from the voice.

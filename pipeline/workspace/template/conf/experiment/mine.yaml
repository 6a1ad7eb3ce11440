# @package _global_
# An experiment holds only overrides. This one sets a front end of your own against the baseline.
systems: [FULL, MINE]
ubm:
  mixtures: 32
noise:
  snr: [10]
system:
  MINE:
    description: FULL on linear-frequency cepstra
    like: ${system.FULL}
    front_end:
      _target_: my_front_end.linear_cepstra
      cepstra: 20
report:
  title: My front end

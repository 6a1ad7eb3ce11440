# @package _global_
defaults: [mce, _self_]

systems: [MAP, MAP+MCE]
seed: [0, 1, 2, 3, 4]
mce:
  step: 3
  gamma: 0.5
  eta: 2
  competitors: 10
  margin: 3
  crop_frames: 50
system:
  MAP+MCE:
    description: MAP's models refined by MCE on random crops of the same enrolment speech
    refine_roles: [enroll]
report:
  title: MCE on equal speech
  paper: false
  introduction: Both systems train on the enrolment utterances alone.

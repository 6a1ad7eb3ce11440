# @package _global_
defaults: [mce, _self_]

systems: [MAP, MAP+MCE]
seed: [0, 1, 2, 3, 4]
mce: # chosen on validation speech
  epochs: 2
  step: 1.5
  gamma: 1
  eta: 0.7
  competitors: 10
  margin: 2
  crop_frames: 48
  batch: 50
  variance_step: 2
  weight_step: 4
  competitor_step: 0.5
system:
  MAP+MCE:
    description: MAP's models refined by MCE on random crops of the same enrolment speech, at three speeds
    refine_roles: [enroll]
    refine_augmentation:
      _target_: sidlab.stages.corruption.speed.SpeedPerturbation
      factors: [1, 0.97, 1.03]
report:
  title: MCE on equal speech
  paper: false
  introduction: Both systems train on the enrolment utterances alone.

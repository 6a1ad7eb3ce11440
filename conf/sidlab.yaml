# The defaults. docs/config.md explains every key.
defaults:
  - _self_
  - corpus: demo
  - protocol: multiband
  - noise: synthetic
  - channel: none
  - front_end: full_band
  - system/papers
  - system/robust
  - system/baselines
  - system/neural
  - scoring: exact # after the systems, some of which it changes
  - experiment: multiband
  - override hydra/job_logging: none

systems: [FULL]
seed: 0 # or a list
output: null # null is a fresh folder under outputs/
pauses: null # experiment=pauses sets it

audio:
  rate: 8000 # of each system that states none
  corpus_rate: null # at which speech is read and tests are corrupted; null chooses

framing:
  _target_: sidlab.stages.features.spectrum.Framing
  window_ms: 25
  step_ms: 10
  preemphasis: 0.97

em:
  _target_: sidlab.stages.gmm.em.Em
  iterations: 50
  tolerance: 0.001
  variance_floor: 0.01

ubm:
  _target_: sidlab.stages.gmm.ubm.Ubm
  mixtures: 160
  by_sex: true
  em: ${em}

map:
  _target_: sidlab.stages.gmm.map.Map
  relevance: 16
  weights: false
  variances: false

mce:
  _target_: sidlab.stages.gmm.mce.Mce
  epochs: 8
  patience: 3
  step: 10
  gamma: 1
  eta: 8
  competitors: 3
  margin: 0
  crop_frames: null
  batch: 1
  variance_step: 1
  weight_step: 1
  competitor_step: 1

reliability:
  _target_: sidlab.stages.features.reliability.EstimatedSnr
  threshold_db: 30
  spectrum: energy
  noise_frames: 10
  fallback: 0.05
  front_end: # only its framing and its bands count
    framing: ${framing}

calibration: # of the threshold, in open-set reports and model files
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05

report:
  _target_: sidlab.stages.reporting.report.Report
  title: Speaker identification
  layout: noise
  baseline: null
  paper: false
  introduction: ""
  introduction_for: {}
  ablation_of: null # a system, or a list
  outside: {}
  names: {}
  captions: {}
  label: null
  width_mm: 80
  height_mm: 40
  figures: true

hydra:
  output_subdir: null
  job:
    chdir: false

# @package _global_
systems:
  [
    FULL, FRS_3, CFR+RFS, FRS+RSS,
    FULL_all, FRS_3_all, CFR+RFS_all, FRS+RSS_all,
    FULL_r2, FRS_3_r2, CFR+RFS_r2, FRS+RSS_r2,
    FULL_c0, FRS_3_c0, CFR+RFS_c0, FRS+RSS_c0,
    CFR+RFS_10dB, FRS+RSS_10dB, CFR+RFS_20dB, FRS+RSS_20dB, CFR+RFS_40dB, FRS+RSS_40dB,
    CFR+RFS_magnitude, FRS+RSS_magnitude,
    CFR+RFS_oracle, FRS+RSS_oracle,
  ]
system:
  FULL_all: {like: "${system.FULL}", model: &all {weights: true, variances: true}}
  FRS_3_all: {like: "${system.FRS_3}", model: *all}
  CFR+RFS_all: {like: "${system.CFR+RFS}", model: *all}
  FRS+RSS_all: {like: "${system.FRS+RSS}", model: *all}
  FULL_r2: {like: "${system.FULL}", model: &r2 {relevance: 2}}
  FRS_3_r2: {like: "${system.FRS_3}", model: *r2}
  CFR+RFS_r2: {like: "${system.CFR+RFS}", model: *r2}
  FRS+RSS_r2: {like: "${system.FRS+RSS}", model: *r2}
  FULL_c0: {like: "${system.FULL}", front_end: &c0 {c0: true}}
  FRS_3_c0: {like: "${system.FRS_3}", front_end: *c0}
  CFR+RFS_c0: {like: "${system.CFR+RFS}", front_end: *c0}
  FRS+RSS_c0: {like: "${system.FRS+RSS}", front_end: *c0}
  CFR+RFS_10dB: {like: "${system.CFR+RFS}", reliability: {threshold_db: 10}}
  FRS+RSS_10dB: {like: "${system.FRS+RSS}", reliability: {threshold_db: 10}}
  CFR+RFS_20dB: {like: "${system.CFR+RFS}", reliability: {threshold_db: 20}}
  FRS+RSS_20dB: {like: "${system.FRS+RSS}", reliability: {threshold_db: 20}}
  CFR+RFS_40dB: {like: "${system.CFR+RFS}", reliability: {threshold_db: 40}}
  FRS+RSS_40dB: {like: "${system.FRS+RSS}", reliability: {threshold_db: 40}}
  CFR+RFS_magnitude: {like: "${system.CFR+RFS}", reliability: {spectrum: magnitude}}
  FRS+RSS_magnitude: {like: "${system.FRS+RSS}", reliability: {spectrum: magnitude}}
  CFR+RFS_oracle:
    like: ${system.CFR_3}
    reliability: &oracle
      _target_: sidlab.stages.features.reliability.OracleSnr
      front_end: ${system.FRS+RSS.reliability.front_end}
      cells: frames
      threshold_db: 15 # of ordinary SNR, about what the paper's 30 dB comes to
  FRS+RSS_oracle:
    like: ${system.FRS_3}
    reliability: {<<: *oracle, cells: bands}
report:
  title: Readings of the multi-band paper
  layout: noise
  baseline: FULL
  introduction: |
    Each suffix changes one thing that the paper leaves open.

    | suffix | reading |
    | --- | --- |
    | `_all` | MAP adapts weights and variances as well as means |
    | `_r2` | a relevance factor of 2 |
    | `_c0` | each band keeps its c0 |
    | `_10dB`, `_20dB`, `_40dB` | another threshold on the estimated SNR |
    | `_magnitude` | the SNR is estimated from magnitudes, not energies |
    | `_oracle` | **an upper bound, not a system:** frames or bands are chosen by their true SNR |

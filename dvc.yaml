# Written by sidlab from its stage graph. Choose what runs in params.yaml.
stages:
  plan:
    cmd: sidlab plan
    always_changed: true
    outs:
    - artifacts/plan.json
    - artifacts/entries.json
  corpus:
    cmd: sidlab stage corpus
    params:
    - artifacts/plan.json:
      - all.corpus.key
    outs:
    - artifacts/all/corpus
  features:
    cmd: sidlab stage features
    deps:
    - artifacts/all/corpus
    params:
    - artifacts/plan.json:
      - all.features.key
    outs:
    - artifacts/all/features
  ubm:
    cmd: sidlab stage ubm
    deps:
    - artifacts/all/features
    params:
    - artifacts/plan.json:
      - all.ubm.key
    outs:
    - artifacts/all/ubm
  map:
    cmd: sidlab stage map
    deps:
    - artifacts/all/features
    - artifacts/all/ubm
    params:
    - artifacts/plan.json:
      - all.map.key
    outs:
    - artifacts/all/map
  mce:
    cmd: sidlab stage mce
    deps:
    - artifacts/all/features
    - artifacts/all/map
    params:
    - artifacts/plan.json:
      - all.mce.key
    outs:
    - artifacts/all/mce
  corruption:
    cmd: sidlab stage corruption
    deps:
    - artifacts/all/corpus
    params:
    - artifacts/plan.json:
      - all.corruption.key
    outs:
    - artifacts/all/corruption
  embeddings:
    cmd: sidlab stage embeddings
    deps:
    - artifacts/all/features
    - artifacts/all/ubm
    - artifacts/all/corruption
    params:
    - artifacts/plan.json:
      - all.embeddings.key
    outs:
    - artifacts/all/embeddings
  backend:
    cmd: sidlab stage backend
    deps:
    - artifacts/all/embeddings
    params:
    - artifacts/plan.json:
      - all.backend.key
    outs:
    - artifacts/all/backend
  scoring:
    cmd: sidlab stage scoring
    deps:
    - artifacts/all/features
    - artifacts/all/ubm
    - artifacts/all/map
    - artifacts/all/mce
    - artifacts/all/corruption
    - artifacts/all/embeddings
    - artifacts/all/backend
    params:
    - artifacts/plan.json:
      - all.scoring.key
    outs:
    - artifacts/all/scoring
  report:
    foreach: ${experiments}
    do:
      cmd: sidlab stage report ${item}
      deps:
      - artifacts/all/scoring/${item}.txt
      params:
      - artifacts/plan.json:
        - ${item}.report.key
      outs:
      - artifacts/${item}/report
      - results/${corpus}/${item}/scores:
          persist: true
      - results/${corpus}/${item}/report.md:
          persist: true
          cache: false
      - results/${corpus}/${item}/tables.tex:
          persist: true
          cache: false
      - results/${corpus}/${item}/tables:
          persist: true
          cache: false
      - results/${corpus}/${item}/figures:
          persist: true
          cache: false
      - results/${corpus}/${item}/speakers.csv:
          persist: true
          cache: false
      - results/${corpus}/${item}/split.csv:
          persist: true
          cache: false
      - results/${corpus}/${item}/config.yaml:
          persist: true
          cache: false
      - results/${corpus}/${item}/provenance.json:
          persist: true
          cache: false
      metrics:
      - results/${corpus}/${item}/metrics.json:
          persist: true
          cache: false
      plots:
      - results/${corpus}/${item}/accuracy.csv:
          persist: true
          cache: false
          template: simple
          x: snr
          y: accuracy

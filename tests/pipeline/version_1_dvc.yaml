# Written by sidlab from its stage graph. Choose what runs in params.yaml.
stages:
  plan:
    cmd: sidlab plan
    always_changed: true
    outs:
    - artifacts/plan.json
  corpus:
    foreach: ${experiments}
    do:
      cmd: sidlab stage corpus ${item}
      params:
      - artifacts/plan.json:
        - ${item}.corpus.key
      outs:
      - artifacts/${item}/corpus
  features:
    foreach: ${experiments}
    do:
      cmd: sidlab stage features ${item}
      deps:
      - artifacts/${item}/corpus
      params:
      - artifacts/plan.json:
        - ${item}.features.key
      outs:
      - artifacts/${item}/features
  ubm:
    foreach: ${experiments}
    do:
      cmd: sidlab stage ubm ${item}
      deps:
      - artifacts/${item}/features
      params:
      - artifacts/plan.json:
        - ${item}.ubm.key
      outs:
      - artifacts/${item}/ubm
  map:
    foreach: ${experiments}
    do:
      cmd: sidlab stage map ${item}
      deps:
      - artifacts/${item}/features
      - artifacts/${item}/ubm
      params:
      - artifacts/plan.json:
        - ${item}.map.key
      outs:
      - artifacts/${item}/map
  mce:
    foreach: ${experiments}
    do:
      cmd: sidlab stage mce ${item}
      deps:
      - artifacts/${item}/features
      - artifacts/${item}/map
      params:
      - artifacts/plan.json:
        - ${item}.mce.key
      outs:
      - artifacts/${item}/mce
  corruption:
    foreach: ${experiments}
    do:
      cmd: sidlab stage corruption ${item}
      deps:
      - artifacts/${item}/corpus
      params:
      - artifacts/plan.json:
        - ${item}.corruption.key
      outs:
      - artifacts/${item}/corruption
  scoring:
    foreach: ${experiments}
    do:
      cmd: sidlab stage scoring ${item}
      deps:
      - artifacts/${item}/features
      - artifacts/${item}/ubm
      - artifacts/${item}/map
      - artifacts/${item}/mce
      - artifacts/${item}/corruption
      params:
      - artifacts/plan.json:
        - ${item}.scoring.key
      outs:
      - artifacts/${item}/scoring
  report:
    foreach: ${experiments}
    do:
      cmd: sidlab stage report ${item}
      deps:
      - artifacts/${item}/scoring
      params:
      - artifacts/plan.json:
        - ${item}.report.key
      outs:
      - artifacts/${item}/report
      - results/${corpus}/${item}/scores
      - results/${corpus}/${item}/report.md:
          cache: false
      - results/${corpus}/${item}/tables.tex:
          cache: false
      - results/${corpus}/${item}/speakers.csv:
          cache: false
      - results/${corpus}/${item}/config.yaml:
          cache: false
      - results/${corpus}/${item}/provenance.json:
          cache: false
      - results/${corpus}/${item}/figures:
          cache: false
      metrics:
      - results/${corpus}/${item}/metrics.json:
          cache: false
      plots:
      - results/${corpus}/${item}/accuracy.csv:
          cache: false
          template: simple
          x: snr
          y: accuracy

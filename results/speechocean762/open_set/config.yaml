corpus:
  _target_: sidlab.stages.corpora.readers.speechocean762.Speechocean762
  path: null
  url: null
  sha256: null
protocol:
  _target_: sidlab.stages.corpora.protocol.Protocol
  standard:
    _target_: sidlab.stages.corpora.assignment.Counts
    enroll: 5
    refine: 0
    validate: 0
    test: 5
  enroll: null
  refine: null
  validate: null
  test: null
  enroll_seconds: null
  test_seconds: null
  sessions: any
  block: 1
  fold: null
  speakers: null
  strangers: 0.25
  panel: 0.2
  smallest_panel: 10
  background: null
  background_utterances: null
noise:
  _target_: sidlab.stages.corruption.recorded_noises.AmbientNoises
  snr: 10
  schedule: rotate
  level: active
  weighting: g712
  trim: false
channel:
  _target_: sidlab.stages.corruption.channels.Channel
pauses: null
audio:
  rate: 8000
  corpus_rate: 8000
seed: 0
systems:
- NEURAL
- ROBUST
calibration:
  _target_: sidlab.stages.scoring.calibration.Calibration
  false_accepts: 0.05
report:
  _target_: sidlab.stages.reporting.report.Report
  title: Open-set identification
  layout: open_set
  baseline: ROBUST
  paper: false
  introduction: Each system is trained as `sidlab train` does it, and answers as `sidlab identify` does.
  introduction_for: {}
  ablation_of: null
  outside: {}
  names: {}
  captions: {}
  label: null
  width_mm: 80
  height_mm: 40
  figures: true
system:
  NEURAL:
    _target_: sidlab.stages.system.EmbeddingSystem
    rate: 16000
    ubm_roles: []
    background_roles: []
    front_end:
      _target_: sidlab.stages.features.kaldi_fbank.KaldiFbank
      filters: 80
      window: povey
      dither_db: -35
      vad:
        threshold: 0.2
        frames: 25
    extractor:
      _target_: sidlab.stages.embeddings.network.Network
      path: null
      rate: 16000
      chunk_frames: 3000
    back_end:
      _target_: sidlab.stages.backends.multicondition.MultiCondition
      original_share: 0.3
      centring: 0.7
      shrinkage: 2
    description: CAM++ without pauses, enrolled through generated channels, with WCCN
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 6
      snr:
      - 2
      - 18
      noise: 0.75
      reverberation: 0.625
      equaliser: 0.5
      band_limit: 0.625
      low_hz:
      - 150
      - 400
      high_hz:
      - 3200
      - 3800
      coded: 1
      codec: mulaw
  ROBUST:
    description: enrolment in generated rooms, noises and channels, and whitened supervectors of five feature streams
    _target_: sidlab.stages.system.System
    augmentation:
      _target_: sidlab.stages.corruption.augmentation.NoisyCopies
      copies: 12
      noise: 0.85
      snr:
      - 0
      - 25
      babble: 0.5
      reverberation: 0.35
      equaliser: 0.4
      band_limit: 0.25
    front_end:
      _target_: sidlab.stages.features.filter_bank.FilterBank
      filters: 112
      low_hz: 50
      high_hz: null
      framing:
        window_ms: 64
        step_ms: 16
        preemphasis: 0.97
      subtraction:
        quantile: 0.2
        times: 2
        kept: 0.1
        frames: 300
      dereverberation: 0.25
    ubm:
      _target_: sidlab.stages.embeddings.multistream.StreamUbms
      streams:
      - name: envelope
        cepstra: 24
        deltas: 24
        root: 0.2
        mixtures: 128
        temperature: 1.5
        alignment: 12
        mean_cepstra: 10
        mean_share: 0.6
        weight: 1.5
      - name: normalised
        cepstra: 40
        deltas: 24
        root: 0.2
        mixtures: 64
        temperature: 1
        alignment: 12
        mean_cepstra: 20
      - name: coarse
        cepstra: 16
        deltas: 16
        root: 0.15
        mixtures: 64
        temperature: 2
      - name: detail
        cepstra: 64
        deltas: 20
        root: 0.1
        mixtures: 64
        temperature: 3
      - name: pitch
        band:
        - 0
        - 0.3
        cepstra: 30
        deltas: 30
        root: 0.1
        mixtures: 64
        temperature: 2
      whitening:
        shrinkage: 0.35
        directions: 60
      copies: 5
      frames: 800000
    model:
      _target_: sidlab.stages.embeddings.multistream.StreamStatistics
      original_share: 0.3
    scorer:
      _target_: sidlab.stages.embeddings.multistream.StreamCosine
      whiten: true
      without: []

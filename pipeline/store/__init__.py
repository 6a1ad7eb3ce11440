"""The content-addressed store beneath `sidlab run`, sweeps and DVC."""

"""The stage graph: each step is one store entry, keyed by all that it depends on."""

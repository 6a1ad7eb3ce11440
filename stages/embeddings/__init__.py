"""An utterance as a vector."""

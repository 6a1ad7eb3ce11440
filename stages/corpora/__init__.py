"""One reader for each corpus, and the protocols that give utterances their roles."""

"""Corpora, the protocols that give utterances their roles, and the checks on them."""

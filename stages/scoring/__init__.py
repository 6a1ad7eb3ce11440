"""Scoring with trained systems: fusion, score normalisation and thresholds."""

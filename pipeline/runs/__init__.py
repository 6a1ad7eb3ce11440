"""Runs and sweeps, and the result folders that they write."""

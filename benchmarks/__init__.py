"""Measurements of speed and size. They are not installed with the package."""

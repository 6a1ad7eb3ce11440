"""Noises, speech levels, and the mixing of the two."""

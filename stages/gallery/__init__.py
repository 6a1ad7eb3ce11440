"""Enrolled speakers: adding, removing and identifying."""

"""Waveform transforms, for test conditions and for augmentation alike."""

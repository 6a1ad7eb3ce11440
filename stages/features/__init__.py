"""Front ends: from a waveform to features."""

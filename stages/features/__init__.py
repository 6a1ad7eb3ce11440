"""Front ends, voice activity and reliability masks."""

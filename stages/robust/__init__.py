"""The parts of ROBUST, the system for noisy speech."""

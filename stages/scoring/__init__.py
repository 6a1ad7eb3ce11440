"""From models and a test utterance to a score for each speaker."""

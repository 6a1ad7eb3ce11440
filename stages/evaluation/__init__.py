"""From scores to counts, intervals, paired tests and error rates."""

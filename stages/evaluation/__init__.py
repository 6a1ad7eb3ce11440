"""From scores to tables, tests and plots."""

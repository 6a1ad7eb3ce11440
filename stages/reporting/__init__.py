"""Tables, plots, stored results and their comparison."""

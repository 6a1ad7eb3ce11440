"""Sound as samples, wherever it comes from."""

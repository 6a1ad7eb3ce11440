"""The DVC view of the graph."""

"""The stage graph, the store, the config and the command line."""

"""The one exception that users are meant to read."""


class SidlabError(Exception):
    """Bad input or a bad environment. The message names the file or key, and the remedy."""

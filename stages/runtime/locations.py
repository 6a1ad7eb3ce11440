"""Where corpora, noises and the pretrained network live."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def data_folder() -> Path:
    return Path(os.environ.get("SIDLAB_DATA") or "data").expanduser()


def user_folder() -> Path:
    """For what is downloaded once for each user, and not once for each workspace."""
    return user_cache_path("sidlab-downloads", appauthor=False)

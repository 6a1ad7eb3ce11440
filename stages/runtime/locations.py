"""Where corpora and noises live."""

import os
from pathlib import Path


def data_folder() -> Path:
    return Path(os.environ.get("SIDLAB_DATA") or "data").expanduser()

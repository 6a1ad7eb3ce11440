"""Random numbers that depend on names, never on the order of the work."""

import hashlib
import json

import numpy as np


def generator(*names: str | int) -> np.random.Generator:
    digest = hashlib.sha256(json.dumps(names).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16]))

"""What sidlab can download: the addresses, sizes, sums and credits in catalogue.yaml."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Download:
    path: str  # inside the data folder
    size: int  # in bytes
    sha256: str | None
    url: str
    credit: str
    archive: bool = False  # a .tar.gz that holds the folder `path`


@cache
def catalogue() -> dict[str, tuple[Download, ...]]:
    listed = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return {name: tuple(Download(**each) for each in downloads) for name, downloads in listed.items()}

"""What both decoders say of a file that they cannot read."""

from pathlib import Path

from sidlab.stages.errors import SidlabError


def truncated(path: Path) -> SidlabError:
    return SidlabError(f"{path}: truncated or damaged, with less sound than it declares. Copy it again.")


def undecodable(path: Path, reason: str | None) -> SidlabError:
    return SidlabError(
        f"{path}: damaged, or not in a format that can be read ({reason}). "
        "Copy it again, or convert it to WAV or FLAC."
    )

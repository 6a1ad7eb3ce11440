"""One spelling for each speaker's name, in experiments and in model files."""

import unicodedata

from sidlab.stages.errors import SidlabError

_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")  # control characters, undecodable bytes and line breaks


def speaker_name(given: str) -> str:
    """In one Unicode form, since a Mac spells a folder's name otherwise than a keyboard does. Case counts."""
    name = unicodedata.normalize("NFC", str(given)).strip()
    if not name or any(unicodedata.category(sign) in _UNPRINTABLE for sign in name):
        raise SidlabError(f"No speaker can be called {given!r}. Choose a printable name.")
    return name

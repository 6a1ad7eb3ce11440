"""The remedy for a misspelt name."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggestion(word: str, choices: Iterable[str]) -> str:
    by_case = {str(choice).lower(): str(choice) for choice in choices}
    close = get_close_matches(word.lower(), by_case, 1)
    listed = f"Choose from: {', '.join(sorted(by_case.values()))}." if by_case else "Leave it out."
    return f"Did you mean {by_case[close[0]]}? {listed}" if close else listed

"""Choosing a benchmark's parts on its command line."""

import argparse
from collections.abc import Collection


def chosen(description: str | None, parts: Collection[str], on_request: Collection[str] = ()) -> list[str]:
    usual = [part for part in parts if part not in on_request]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default {', '.join(usual)}")
    given: list[str] = parser.parse_args().parts
    if unknown := set(given) - set(parts):
        parser.error(f"no part is called {unknown.pop()}: choose from {', '.join(parts)}")
    return given or usual

"""Reading a VoxCeleb or Kaldi trial list, and finding what its ids name."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from sidlab.stages.audio.files import AUDIO_SUFFIXES
from sidlab.stages.corpora.readers.sources import read_text
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import some_of

MOST_TRIALS = 2_000_000

_WORDS = {"target": True, "nontarget": False, "non-target": False}
_DIGITS = {"1": True, "0": False}
_FORMS = "`1|0 enrolment test` (VoxCeleb) or `model test target|nontarget` (Kaldi)"

Named = TypeVar("Named")


class Trial(NamedTuple):
    model: str
    test: str
    target: bool


def lines_of(path: Path, key: str) -> Iterator[tuple[int, str]]:
    """Numbered, without blank lines and comments."""
    try:
        text = read_text(path)
    except SidlabError as error:
        raise SidlabError(str(error).replace("corpus.path", key)) from error
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.strip(",;") and line != "#" and not line.startswith("# "):
            yield number, line


def read_trials(path: Path) -> list[Trial]:
    """A repeated line counts each time, as it does in other toolkits."""
    lines = {number: _trial(line) for number, line in lines_of(path, "protocol.path")}
    if bad := [str(number) for number, trial in lines.items() if trial is None]:
        raise SidlabError(
            f"{path}: cannot read line {some_of(bad)}. Write each as {_FORMS}, with no header, "
            "and with %20 for a space in an id."
        )
    trials = list(filter(None, lines.values()))
    if len(trials) > MOST_TRIALS:
        raise SidlabError(f"{path} has {len(trials):,} trials, and the limit is {MOST_TRIALS:,}. List fewer.")
    targets = {trial[:2] for trial in trials if trial.target}
    if both := sorted(targets & {trial[:2] for trial in trials if not trial.target}):
        raise SidlabError(
            f"{path} lists as both target and nontarget: {some_of([' '.join(pair) for pair in both])}. "
            "Remove the wrong lines."
        )
    if len({trial.target for trial in trials}) < 2:
        raise SidlabError(f"{path} needs both target and nontarget trials, as lines of {_FORMS}.")
    return trials


def _trial(line: str) -> Trial | None:
    """A spreadsheet saves the three columns with tabs, commas or semicolons."""
    for separator in None, "\t", ",", ";":
        match [cell.strip().strip('"') for cell in line.rstrip(",;").split(separator)]:
            case [model, test, label] if model and test and label.lower() in _WORDS:
                return Trial(model, test, _WORDS[label.lower()])
            case [label, model, test] if model and test and label in _DIGITS:
                return Trial(model, test, _DIGITS[label])
    return None


def plain_id(name: str) -> str:
    """What a/b/1.wav, a\\b\\1.m4a and Kaldi's a-b-1 share."""
    name = unicodedata.normalize("NFC", unquote(name))
    stem, dot, suffix = name.rpartition(".")
    name = stem if dot + suffix.lower() in AUDIO_SUFFIXES else name
    return re.sub(r"[/\\]", "-", re.sub(r"^\.[/\\]", "", name))


class Ids(Generic[Named]):
    """Finds an id as it is written, or else in another spelling that only one id has."""

    def __init__(self, named: Mapping[str, Named]) -> None:
        self._named = named
        self._plain: dict[str, Named | None] = {}
        for name, value in named.items():
            plain = plain_id(name)
            self._plain[plain] = None if plain in self._plain else value

    def get(self, name: str) -> Named | None:
        if name in self._named:
            return self._named[name]
        return self._named.get(unquote(name), self._plain.get(plain_id(name)))

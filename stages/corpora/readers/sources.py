"""What readers of files share: where the corpus is, its text files, and its words for sex."""

from pathlib import Path

from sidlab.stages.corpora.manifest import Corpus, Sex, Utterance
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.locations import data_folder

_MOST_TEXT_BYTES = 200_000_000
_SEXES: dict[str, Sex | None] = {
    **dict.fromkeys(["f", "female", "woman", "female_feminine"], "f"),
    **dict.fromkeys(["m", "male", "man", "male_masculine"], "m"),
    **dict.fromkeys(["", "-", "?", "na", "n/a", "u", "unknown", "other", "x"], None),
    **dict.fromkeys(["do_not_wish_to_say", "non-binary", "intersex", "transgender"], None),  # Common Voice's
}


def locate(path: str | None, expected: str, default: str | None = None) -> Path:
    """The path that the user gave, or else the folder named `default` among the data."""
    if path is not None:
        location = Path(path).expanduser()
    elif default is not None:
        location = data_folder() / default
    else:
        raise SidlabError(f"Set corpus.path to {expected}.")
    if not location.exists():
        raise SidlabError(f"{location} does not exist. Set corpus.path to {expected}.")
    return location


def corpus_of(title: str, utterances: list[Utterance], location: Path, expected: str) -> Corpus:
    if not utterances:
        raise SidlabError(f"Found no recordings in {location}. Set corpus.path to {expected}.")
    return Corpus(title, tuple(utterances))


def require_listing_size(path: Path) -> None:
    if path.stat().st_size > _MOST_TEXT_BYTES:
        raise SidlabError(f"{path} is over the limit of {_MOST_TEXT_BYTES:,} bytes. List fewer files.")


def read_text(path: Path) -> str:
    try:
        require_listing_size(path)
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise SidlabError(f"Cannot read {path}: {error.strerror}. Check corpus.path.") from error
    except UnicodeError as error:
        raise SidlabError(f"Cannot read {path} as text ({error}). Save it as UTF-8.") from error


def parse_sex(word: str, place: str | Path) -> Sex | None:
    if word.lower() not in _SEXES:
        raise SidlabError(f"{place}: the sex is {word!r}. Write f, female, m or male, or leave it out.")
    return _SEXES[word.lower()]

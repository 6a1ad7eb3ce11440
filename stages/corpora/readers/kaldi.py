"""Kaldi data folders: wav.scp and utt2spk, with spk2gender, segments and utt2session where present."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.names import speaker_name
from sidlab.stages.corpora.readers.pipes import Resampled, Source, piped_source
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex, read_text
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.problems import refuse, some_of

_EXPECTED = "a Kaldi data folder, which holds wav.scp and utt2spk"


@dataclass(frozen=True)
class Kaldi:
    path: str | None = None
    root: str | None = None  # where relative paths in wav.scp start
    raw: RawFormat = field(default_factory=RawFormat)

    def __call__(self) -> Corpus:
        folder = locate(self.path, _EXPECTED)
        folder = folder.parent if folder.name == "wav.scp" else folder
        root = None if self.root is None else Path(self.root).expanduser()
        return corpus_of(folder.resolve().name, read_data_folder(folder, root, self.raw), folder, _EXPECTED)


def read_data_folder(folder: Path, root: Path | None, raw: RawFormat) -> list[Utterance]:
    clips = _recordings(folder / "wav.scp", root, raw)
    listing = folder / "wav.scp"
    if (folder / "segments").exists():
        listing = folder / "segments"
        clips = _parsed(listing, lambda value: _segment(value, clips))
    speakers = {key: speaker_name(name) for key, name in _table(folder / "utt2spk").items()}
    if unmatched := sorted(clips.keys() ^ speakers.keys()):
        raise SidlabError(
            f"{listing} and utt2spk must list the same utterances, but only one has {some_of(unmatched)}. "
            "Add or remove those lines, as Kaldi's utils/fix_data_dir.sh does."
        )
    genders = folder / "spk2gender"
    words = _table(genders) if genders.exists() else {}
    sexes = {
        speaker_name(name): parse_sex(word, f"{genders}, speaker {name}") for name, word in words.items()
    }
    sessions = _sessions(folder, speakers)
    return [
        Utterance(key, speaker, clips[key], sexes.get(speaker), sessions.get(key))
        for key, speaker in speakers.items()
    ]


def _sessions(folder: Path, speakers: dict[str, str]) -> dict[str, str]:
    """From utt2session, or else each segment's recording, unless the segments merely trim sentences."""
    if (listing := folder / "utt2session").exists():
        sessions = _table(listing)
        if missing := sorted(speakers.keys() - sessions.keys()):
            raise SidlabError(f"{listing} gives no session for {some_of(missing)}. Add those lines.")
        return sessions
    if not (folder / "segments").exists():
        return {}
    recordings = {key: value.split()[0] for key, value in _table(folder / "segments").items()}
    distinct = {(speakers[key], recording) for key, recording in recordings.items()}
    return recordings if len(distinct) < len(recordings) else {}


def _table(path: Path) -> dict[str, str]:
    table: dict[str, str] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        match line.split(maxsplit=1):
            case [key]:
                raise SidlabError(f"{path}, line {number}: {key} has no value. Put one after a space.")
            case [key, _] if key in table:
                raise SidlabError(f"{path}, line {number}: {key} is listed twice. Remove one line.")
            case [key, value]:
                table[key] = value.rstrip()
    return table


def _parsed(path: Path, parse: Callable[[str], AudioFile]) -> dict[str, AudioFile]:
    clips, problems = {}, []
    for key, value in _table(path).items():
        try:
            clips[key] = parse(value)
        except SidlabError as error:
            problems.append(f"{key}: {error}")
    refuse(str(path), problems)
    return clips


def _recordings(listing: Path, root: Path | None, raw: RawFormat) -> dict[str, AudioFile]:
    def recording(value: str) -> AudioFile:
        nonlocal root
        source = piped_source(value) if value.endswith("|") else Source(value)
        path = Path(source.name)
        if not path.is_absolute():
            root = root or _recipe_folder(listing, source.name)
            path = (root or Path()) / path
        if source.rate is None:
            return AudioFile(path, channel=source.channel, raw=raw.of(path))
        return Resampled(path, channel=source.channel, raw=raw.of(path), rate=source.rate)

    return _parsed(listing, recording)


def _recipe_folder(listing: Path, name: str) -> Path | None:
    """Kaldi reads relative paths from the folder that it runs in, usually two above the data folder."""
    return next((root for root in [*listing.absolute().parents[:4], Path()] if (root / name).exists()), None)


def _segment(value: str, recordings: dict[str, AudioFile]) -> AudioFile:
    try:
        key, first, last, *more = value.split()
        start, end = float(first), float(last)
        channel = int(" ".join(more)) if more else None
    except ValueError:
        raise SidlabError(
            f"cannot read {value!r}. Write the recording, then start and end in seconds."
        ) from None
    if key not in recordings:
        raise SidlabError(f"the recording {key} is not in wav.scp. Add it there.")
    if not (0 <= start < math.inf and (start < end < math.inf or end == -1)):
        raise SidlabError(f"runs from {first} to {last} s. End after the start, or at -1 for the file's end.")
    whole = recordings[key]
    channel = channel if whole.channel is None else whole.channel
    return replace(whole, start_seconds=start, end_seconds=None if end == -1 else end, channel=channel)

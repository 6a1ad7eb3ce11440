"""Speech, identified by its content and never by its path."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sidlab.pipeline.config.fingerprint import Keyed, fingerprint
from sidlab.pipeline.config.sources import code_digest
from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.corpora.manifest import Utterance
from sidlab.stages.types import Float32

_KEPT_BYTES = 150 * 10**6  # over an hour at 8 kHz


def sounds(clips: Sequence[Clip], digest: FileDigest) -> tuple[list[str], list[object]]:
    """What these clips read as: the code that reads them, and their content."""
    modules = {type(clip).__module__ for clip in _with_inner(clips)}
    return sorted(map(code_digest, modules)), [clip.identity(digest) for clip in clips]


def files_of(clips: Iterable[Clip]) -> list[Path]:
    return [clip.path for clip in _with_inner(clips) if isinstance(clip, AudioFile)]


def _with_inner(clips: Iterable[Clip]) -> Iterator[Clip]:
    """A clip such as an excerpt holds another, as `clip`, and that one may hold a third."""
    for clip in clips:
        yield clip
        while (clip := getattr(clip, "clip", None)) is not None:  # type: ignore[assignment]
            yield clip


class Speech(Keyed):
    def __init__(self, utterances: Sequence[Utterance], rate: int, digest: FileDigest) -> None:
        self.utterances, self.rate = tuple(utterances), rate
        self._kept: dict[int, Float32] = {}
        self._room = _KEPT_BYTES
        labels = [(one.id, one.speaker, one.sex, one.session) for one in utterances]
        code, content = sounds([one.audio for one in utterances], digest)
        self.data_hash = fingerprint([labels, content])
        self._key = fingerprint([self.data_hash, code, rate])

    @property
    def key(self) -> str:
        return self._key

    def read(self, number: int) -> Float32:
        """Every front end and condition reads the same audio, so a bounded amount stays decoded."""
        if number not in self._kept:
            samples = self.utterances[number].audio.read(self.rate)
            if samples.nbytes > self._room:
                return samples
            self._kept[number] = samples
            self._room -= samples.nbytes
        return self._kept[number].copy()

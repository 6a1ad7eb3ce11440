"""Speech, identified by its content and never by its path."""

from collections.abc import Sequence

from sidlab.pipeline.config.fingerprint import Keyed, fingerprint
from sidlab.pipeline.config.sources import code_digest
from sidlab.stages.audio.clip import Clip, FileDigest
from sidlab.stages.corpora.manifest import Utterance


def sounds(clips: Sequence[Clip], digest: FileDigest) -> tuple[list[str], list[object]]:
    """What these clips read as: the code that reads them, and their content."""
    inner = [getattr(clip, "clip", clip) for clip in clips]  # an excerpt holds another clip
    modules = {type(clip).__module__ for clip in (*clips, *inner)}
    return sorted(map(code_digest, modules)), [clip.identity(digest) for clip in clips]


class Speech(Keyed):
    def __init__(self, utterances: Sequence[Utterance], rate: int, digest: FileDigest) -> None:
        self.utterances, self.rate = tuple(utterances), rate
        labels = [(one.id, one.speaker, one.sex) for one in utterances]
        code, content = sounds([one.audio for one in utterances], digest)
        self.data_hash = fingerprint([labels, content])
        self._key = fingerprint([self.data_hash, code, rate])

    @property
    def key(self) -> str:
        return self._key

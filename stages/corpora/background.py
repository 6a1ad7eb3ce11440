"""Choosing background speech, from the corpus under test or from another."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, groupby, islice, zip_longest

from sidlab.stages.corpora.manifest import Corpus, Utterance
from sidlab.stages.corpora.readers.choice import read_corpus
from sidlab.stages.corpora.sessions import by_session
from sidlab.stages.errors import SidlabError


def capped(utterances: Iterable[Utterance], most: int) -> list[Utterance]:
    """At most so many of each speaker, taken from their sessions in turn. Sorted by speaker and id."""
    kept: list[Utterance] = []
    for _, own in groupby(sorted(utterances, key=_place), lambda one: one.speaker):
        in_turn = chain.from_iterable(zip_longest(*by_session(own).values()))
        kept += islice(filter(None, in_turn), most)
    return sorted(kept, key=_place)


def of_another_corpus(source: str, corpus: Corpus) -> Corpus:
    """All but its tests, under names that no speaker or utterance of `corpus` has."""
    try:
        other = read_corpus(source)
    except SidlabError as error:
        reason = str(error).replace("corpus.path", "protocol.background")
        raise SidlabError(f"protocol.background: {reason}") from error
    own = {one.audio for one in corpus.utterances}
    if shared := next((one for one in other.utterances if one.audio in own), None):
        raise SidlabError(
            f"protocol.background holds {shared.audio}, which is part of {corpus.title}. "
            "Name a corpus of other speakers, or use protocol.panel."
        )
    prefix = "background/"
    while any(one.speaker.startswith(prefix) or one.id.startswith(prefix) for one in corpus.utterances):
        prefix = f"_{prefix}"
    usable = {one.audio: one for one in other.utterances if one.role != "test"}.values()
    if not usable:
        raise SidlabError(f"protocol.background: {source} holds only tests. Name speech to train on.")
    renamed = (replace(one, id=prefix + one.id, speaker=prefix + one.speaker) for one in usable)
    return replace(other, utterances=tuple(renamed))


def _place(one: Utterance) -> tuple[str, str]:
    return one.speaker, one.id

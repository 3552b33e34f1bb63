"""Language and encoding alone, without the later stages."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

from rpavouk import markup
from rpavouk.language import Recogniser, Recognition
from rpavouk.pipeline.reading import parse
from rpavouk.pipeline.streams import blocks
from rpavouk.segment import normalise

# A long document is settled by a sample, if nearly all of that is in one language.
LONG_DOCUMENT, PIECES, PIECE_CHARACTERS, SETTLED_SHARE = 6000, 12, 200, 0.8

_LETTER = re.compile(r"[^\W\d_]")


class Identification(NamedTuple):
    language: str | None  # None: unknown
    closest: str | None  # None: there are no words
    encoding: str | None  # a Python codec; None for binary data, and for text that was already decoded
    confidence: float  # the probability that the text is in `closest`


def identify_bytes(data: bytes, recogniser: Recogniser, *, ignore_declared: bool = False) -> Identification:
    if markup.is_binary(data):
        return Identification(None, None, None, 0.0)
    encoding, _, _, page = parse(data, recogniser, ignore_declared=ignore_declared)
    declared = None if ignore_declared else page.language
    if len(data) > LONG_DOCUMENT and (sample := _spread_sample(page.paragraphs)):
        judgement = recogniser.identify(sample, declared=declared)
        if judgement.shares.get(judgement.closest, 0) >= SETTLED_SHARE:
            return answer(judgement, sample, encoding)
    paragraphs = list(map(normalise, page.paragraphs))
    return answer(recogniser.identify(paragraphs, declared=declared), paragraphs, encoding)


def _spread_sample(paragraphs: Sequence[str]) -> list[str]:
    """Pieces from evenly spaced places of a long text; none of a short one."""
    text = "\0".join(paragraphs)
    if len(text) < LONG_DOCUMENT:
        return []
    pieces = [text[at : at + PIECE_CHARACTERS] for at in range(0, len(text), len(text) // PIECES)]
    return list(map(normalise, "\0".join(pieces).split("\0")))


def identify_lines(stream: BinaryIO, name: str, recogniser: Recogniser) -> Iterator[Identification]:
    for text, encoding in blocks(stream, name, recogniser, "\n"):
        for line in text.removesuffix("\n").split("\n"):
            paragraphs = [normalise(line)]
            yield answer(recogniser.identify(paragraphs), paragraphs, encoding)


def answer(judgement: Recognition, paragraphs: Sequence[str], encoding: str | None) -> Identification:
    has_words = judgement.language or any(map(_LETTER.search, paragraphs))
    return Identification(judgement.language, judgement.closest if has_words else None, encoding, judgement.confidence)

"""Language and encoding alone, without the later stages."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

from rpavouk import markup
from rpavouk.language import Judgement, Recogniser
from rpavouk.pipeline.reading import read
from rpavouk.pipeline.streams import blocks
from rpavouk.segment import normalise

_LETTER = re.compile(r"[^\W\d_]")


class Identification(NamedTuple):
    language: str | None  # None: unknown
    closest: str | None  # None: there are no words
    encoding: str | None  # a Python codec; None for binary data, and for text that was already decoded
    confidence: float  # the probability that the text is in `closest`


def identify_bytes(data: bytes, recogniser: Recogniser, *, ignore_declared: bool = False) -> Identification:
    if markup.is_binary(data):
        return Identification(None, None, None, 0.0)
    reading = read(data, recogniser, ignore_declared=ignore_declared)
    return answer(reading.judgement, reading.paragraphs, reading.encoding)


def identify_lines(stream: BinaryIO, name: str, recogniser: Recogniser) -> Iterator[Identification]:
    for text, encoding in blocks(stream, name, recogniser, "\n"):
        for line in text.removesuffix("\n").split("\n"):
            paragraphs = [normalise(line)]
            yield answer(recogniser.judge(paragraphs), paragraphs, encoding)


def answer(judgement: Judgement, paragraphs: Sequence[str], encoding: str | None) -> Identification:
    has_words = judgement.language or any(map(_LETTER.search, paragraphs))
    return Identification(judgement.language, judgement.closest if has_words else None, encoding, judgement.confidence)

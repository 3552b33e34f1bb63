"""Tagged text with the counts and hashes that the store needs."""

from collections.abc import Sequence
from itertools import compress, pairwise

from rpavouk.document import Part
from rpavouk.pipeline._prints import count_units, take_prints


def make_part(
    language: str, tagged: bytes, content: Sequence[float] | None = None, *, with_prints: bool = False
) -> Part:
    return Part(language, tagged, *count_units(tagged), take_prints(tagged) if with_prints else None, content)


def keep_paragraphs(part: Part, ends: Sequence[int], keep: Sequence[bool]) -> Part:
    spans = compress(pairwise([0, *ends]), keep)
    return make_part(part.language, b"".join([part.tagged[start:end] for start, end in spans]), with_prints=True)

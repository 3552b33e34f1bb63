"""The buffer in which a paragraph's tokens and sentences leave this package.

It has a record of 16 bytes for each token, in the order of the text and in the machine's byte order:

    int32 start, int32 end, int32 run, uint16 is_word, uint16 ends_sentence

No token is empty, none overlap, and only white space lies between them. The last one ends a sentence.
"""

import struct
from typing import NamedTuple

SPAN_LAYOUT = struct.Struct("=iiiHH")


class Span(NamedTuple):
    """One token."""

    start: int  # in characters
    end: int
    run: int  # the index of the language run whose rules made it; 0 if the paragraph has no runs
    is_word: bool  # not a number, address, emoticon or punctuation mark, nor a dotted word such as U.S.
    ends_sentence: bool


def unpack_spans(buffer: bytes) -> list[Span]:
    return [
        Span(start, end, run, bool(is_word), bool(ends_sentence))
        for start, end, run, is_word, ends_sentence in SPAN_LAYOUT.iter_unpack(buffer)
    ]

"""Tokens and sentences, as spans of a paragraph."""

from rpavouk.segment._characters import compose, normalise
from rpavouk.segment.segmenter import Segmenter
from rpavouk.segment.spans import SPAN_LAYOUT, Span, unpack_spans

__all__ = ["Segmenter", "compose", "normalise"]

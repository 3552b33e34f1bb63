"""Tokens and sentences, as spans of a paragraph."""

from rpavouk.segment._normalise import compose, normalise
from rpavouk.segment.list_items import split_list_items
from rpavouk.segment.segmenter import Segmenter
from rpavouk.segment.spans import SPAN_LAYOUT, Span, unpack_spans

__all__ = ["SPAN_LAYOUT", "Segmenter", "Span", "compose", "normalise", "split_list_items", "unpack_spans"]

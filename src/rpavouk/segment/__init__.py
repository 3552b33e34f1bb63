"""Words and sentences."""

from rpavouk.segment._characters import normalise
from rpavouk.segment.segmenter import Segmenter

__all__ = ["Segmenter", "normalise"]

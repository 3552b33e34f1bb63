"""Words and sentences."""

from rpavouk.segment._characters import compose, normalise
from rpavouk.segment.segmenter import Segmenter

__all__ = ["Segmenter", "compose", "normalise"]

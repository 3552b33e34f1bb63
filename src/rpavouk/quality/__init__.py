"""How surely a document is running text, in any language."""

from rpavouk.quality.score import PLAINLY_BAD, quality_of

__all__ = ["PLAINLY_BAD", "quality_of"]

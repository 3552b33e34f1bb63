from rpavouk.readers.html._outline import Outline

def joins_of(outline: Outline) -> list[int]:
    """For each paragraph, the depth of the innermost element that holds both it and the one before."""

def linked_shares_of(outline: Outline) -> list[float]:
    """For each paragraph, the share of its text that is in links, if one of them leads to another page."""

def anchors_of(outline: Outline, offset: int, limit: int) -> list[list[tuple[int, str, str, bool, bool]]]:
    """The fields of an `Anchor` for the first links, grouped by their tags and classes and those of their ancestors."""

from rpavouk.readers.html._outline import Outline

def joins_of(outline: Outline) -> list[int]:
    """For each paragraph, the depth of the innermost element that holds both it and the one before."""

def links_of(outline: Outline) -> list[tuple[int, str, float, int]]:
    """For each paragraph with a link: its number, and then the fields of a `Link`."""

from rpavouk.readers.html._outline import Outline

def roles_of(outline: Outline) -> str:
    """A `ParagraphRole` for each paragraph."""

def links_of(outline: Outline) -> dict[int, tuple[str, float]]:
    """For each paragraph that links to another page: its first address, and the share of its text that is linked."""

from rpavouk.readers.html.metadata._survey import Survey

def pieces_of(survey: Survey, at: int, headline: int) -> list[tuple[str, int, str]]:
    """A paragraph, cut at its tags: the text, the marks of the small elements around it, and the date they state."""

def links_with(survey: Survey, word: bytes, limit: int) -> list[tuple[str, int, int]]:
    """The links whose start tag has this word: the tag, its paragraph or -1 if it has none, and its setting."""

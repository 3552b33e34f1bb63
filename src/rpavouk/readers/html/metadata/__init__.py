"""What a page says of itself."""

from typing import NamedTuple

from rpavouk.document import Metadata
from rpavouk.readers.html.metadata.headline import find_headline
from rpavouk.readers.html.metadata.licence import licence_of
from rpavouk.readers.html.parser import Outline


class Description(NamedTuple):
    """The numbers are those of `Outline.paragraphs`."""

    metadata: Metadata
    headline_at: int | None = None  # the paragraph that shows the headline
    bylines: frozenset[int] = frozenset()  # the paragraphs that hold nothing but a date, an author and their labels


def describe(outline: Outline, url: str) -> Description:
    """`url` is empty if the page has no address."""
    headline, headline_at = find_headline(outline)
    title = " ".join((outline.title or "").split()) or None
    return Description(Metadata(title=title, licence=licence_of(outline), headline=headline), headline_at)

"""What a page says of itself. docs/metadata.md tells how each field is found."""

import re
from typing import NamedTuple

from rpavouk.addresses.joining import join
from rpavouk.document import Metadata, amended
from rpavouk.readers.html.metadata._surroundings import Surroundings
from rpavouk.readers.html.metadata._survey import Survey
from rpavouk.readers.html.metadata.author import find_author
from rpavouk.readers.html.metadata.bylines import find_bylines
from rpavouk.readers.html.metadata.headline import find_headline
from rpavouk.readers.html.metadata.licence import licence_of
from rpavouk.readers.html.metadata.published import find_published
from rpavouk.readers.html.metadata.statements import Statements
from rpavouk.readers.html.metadata.titles import MAX_HEADLINE, Titles
from rpavouk.readers.html.parser import Outline
from rpavouk.segment import normalise

MAX_AUTHOR = 300  # characters
MAX_CANONICAL = 4096

_BLANK = Metadata()
_CREDENTIALS = re.compile(r"//(?:[^/@]*+@)?")


class Description(NamedTuple):
    """The numbers are those of `Outline.paragraphs`."""

    metadata: Metadata
    headline_at: int | None = None  # the paragraph that shows the headline
    bylines: frozenset[int] = frozenset()  # the paragraphs that hold nothing but a date, an author and their labels


def describe(outline: Outline, url: str) -> Description:
    """`url` is empty if the page has no address."""
    title = " ".join((outline.title or "").split())
    said, survey = Statements(outline), Survey(outline)
    canonical = _canonical(said, url)
    titles = Titles(title, said, canonical or url)
    headline = find_headline(survey, titles, url if url.startswith("http") else canonical or "")
    around = None if headline.at is None else Surroundings(survey, headline.at)
    published = find_published(around, said, [url, canonical or ""], outline.paragraphs)
    author = find_author(around, said, titles.site)
    metadata = amended(
        _BLANK,
        title=title or None,
        licence=licence_of(survey, said, outline.links),
        headline=_tidy(headline.text, MAX_HEADLINE),
        published=published,
        author=_tidy(author, MAX_AUTHOR),
        canonical=canonical,
    )
    return Description(metadata, headline.at, find_bylines(around, published, author) if around else frozenset())


def _tidy(value: str, limit: int) -> str | None:
    return normalise(value)[:limit].rstrip() or None


def _canonical(said: Statements, url: str) -> str | None:
    """None for a relative address on a page that has none of its own."""
    for name in ("rel:canonical", "og:url"):
        if not (link := said.meta.get(name, "").strip()):
            continue
        try:
            base = join(url, said.base) if url and said.base else url or said.base
            address = join(base or link, link.partition("#")[0] or base).partition("#")[0]
        except ValueError:
            continue
        if address.startswith(("http://", "https://")) and len(address) <= MAX_CANONICAL:
            return _CREDENTIALS.sub("//", address, count=1)
    return None

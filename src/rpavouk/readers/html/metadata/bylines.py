"""The paragraphs that hold nothing but an article's dates, its author, its reading time and their labels."""

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata._lines import Date
from rpavouk.readers.html.metadata._surroundings import Surroundings
from rpavouk.readers.html.metadata.words import Label


def find_bylines(around: Surroundings, published: str | None, author: str) -> frozenset[int]:
    found: set[int] = set()
    lines = [line for line in around.opening + around.closing if not line.others]
    for line in lines:
        is_authors = (line.author in author or line.dates) and (line.name in author or (line.author and line.dates))
        has_field = line.author or line.name or line.dates or (line.has_reading_time and line.start <= around.beside)
        if has_field and is_authors and all(_is_pages(date, published) for date in line.dates):
            found.update(range(line.start, line.stop))
    found.update([line.start for line in lines if line.open_label and line.stop in found])
    return frozenset(found - {around.headline})


def _is_pages(date: Date, published: str | None) -> bool:
    is_labelled = date.label in (Label.PUBLISHED, Label.UPDATED) or bool(date.marks & marks.UPDATED)
    return is_labelled or published in date.days.values()

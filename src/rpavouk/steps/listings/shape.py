"""The words of a page's main content, by whose they are."""

import re
from collections.abc import Iterable

from rpavouk.document import HEADING_ROLES
from rpavouk.readers import KEPT, Page
from rpavouk.steps.listings.entries import Series, find_series
from rpavouk.steps.listings.places import Neighbours
from rpavouk.steps.running_text import PHRASE, SENTENCE, count_words

MANY = 3
MOST = 0.7
LONGEST_TEASER = 100  # words

_CUT_SHORT = re.compile(r"(?:…|\.\.\.)[\])]?(?: [^.!?]{1,25})?$")  # perhaps before a "read more"


class Shape:
    def __init__(self, page: Page, neighbours: Neighbours) -> None:
        links = page.survey().links
        self._words = [0.0] * len(page.paragraphs)  # of running text, without those in links
        self.linked = 0.0
        cut_short = []
        for at, text in enumerate(page.paragraphs):
            if (not page.ratings or page.ratings[at] >= KEPT) and at not in page.bylines:
                words = count_words(text)
                self.linked += (linked := words * links[at].share if at in links else 0)
                if words - linked >= PHRASE and not (page.roles and page.roles[at] in HEADING_ROLES):
                    self._words[at] = words - linked
                    if words >= SENTENCE and _CUT_SHORT.search(text[-32:]):
                        cut_short.append(at)
        self.total = sum(self._words)
        self.series = list(find_series(page, self._words, neighbours)) if links else []
        self.titled = [entry for series in self.series if series.is_titled for entry in series.entries]
        # Writers trail off too, but not in most of their paragraphs, nor beside a row of links.
        self.cut_short = cut_short if self.series and len(cut_short) >= MANY else []
        self.own = self.total - self.count(
            {at for entry in self.titled for at in entry.paragraphs}.union(self.cut_short)
        )
        self.is_mostly_others = self.own < (1 - MOST) * self.total

    def count(self, paragraphs: Iterable[int]) -> float:
        return sum([self._words[at] for at in paragraphs])

    def sizes(self, series: Series) -> list[float]:
        """The words of each entry that has a sentence's worth."""
        return [words for entry in series.entries if (words := self.count(entry.paragraphs)) >= SENTENCE]

    def is_spanned_by(self, series: Series) -> bool:
        sizes = self.sizes(series)
        return len(sizes) > 1 and sum(sizes) >= MOST * self.total

    def are_teasers(self, series: Series) -> bool:
        sizes = self.sizes(series)
        return sum(sizes) <= LONGEST_TEASER * len(sizes)

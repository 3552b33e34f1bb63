"""The words of a page's main content, by whose they are."""

import re
from collections.abc import Iterable

from rpavouk.document import HEADING_ROLES
from rpavouk.readers import KEPT, Page
from rpavouk.steps.listings.entries import LONGEST_TEASER, Series, find_permalinks, find_series
from rpavouk.steps.listings.places import Neighbours
from rpavouk.steps.running_text import PHRASE, SENTENCE, count_words

MANY = 3
MOST = 0.7
NEAR = 3  # paragraphs

_CUT_SHORT = re.compile(r"(?:…|\.\.\.)[\])]?(?: [^.!?]{1,25})?$")  # perhaps before a "read more"


class Shape:
    def __init__(self, page: Page, neighbours: Neighbours) -> None:
        structure = page.structure()
        self._words = [0.0] * len(page.paragraphs)  # of running text, without those in links
        self.linked = 0.0
        kept = [at for at in range(len(self._words)) if not page.ratings or page.ratings[at] >= KEPT]
        cut_short = []
        for at in kept:
            words = 0 if at in page.bylines else count_words(page.paragraphs[at])
            self.linked += (linked := words * structure.linked_share(at))
            if words - linked >= PHRASE and not (page.roles and page.roles[at] in HEADING_ROLES):
                self._words[at] = words - linked
                if words >= SENTENCE and _CUT_SHORT.search(page.paragraphs[at][-32:]):
                    cut_short.append(at)
        self.total = sum(self._words)
        self.series = list(find_series(page, self._words, neighbours))
        self.spanning = [series for series in self.series if self._is_spanned_by(series)]
        self.titled = [entry for series in self.series if series.is_titled for entry in series.entries]
        content = range(kept[0] - NEAR, kept[-1] + NEAR + 1) if kept else range(0)
        self.permalinks = find_permalinks(page, content, neighbours)
        # Writers trail off too, but not in most of their paragraphs, nor beside links that lead further.
        is_telling = (self.series and len(cut_short) >= MANY) or (self.permalinks and self.total <= LONGEST_TEASER)
        self.cut_short = cut_short if is_telling else []
        in_entries = {at for entry in self.titled for at in entry.paragraphs}
        self.own = self.total - self.count(in_entries.union(self.cut_short))
        self.is_mostly_others = self.own < (1 - MOST) * self.total
        self.has_many = max(len(self.cut_short), len(in_entries.intersection(kept))) >= MANY
        # From a headline that is no entry's, up to the first entry.
        start = len(self._words) if page.headline_at is None else page.headline_at
        stop = min([at for at in (*in_entries, *self.cut_short) if at >= start], default=len(self._words))
        self.lead = sum(self._words[start:stop])
        self.has_byline = any(start - NEAR <= at < stop and at not in in_entries for at in page.bylines)

    def count(self, paragraphs: Iterable[int]) -> float:
        return sum([self._words[at] for at in paragraphs])

    def sizes(self, series: Series) -> list[float]:
        """The words of each entry that has a sentence's worth."""
        return [words for entry in series.entries if (words := self.count(entry.paragraphs)) >= SENTENCE]

    def _is_spanned_by(self, series: Series) -> bool:
        sizes = self.sizes(series)
        return len(sizes) >= min(len(series.entries), 2) and sum(sizes) >= MOST * self.total

    def are_teasers(self, series: Series) -> bool:
        sizes = self.sizes(series)
        return sum(sizes) <= LONGEST_TEASER * len(sizes)

"""What a page calls itself outside its text, and which part of that is the site's name."""

import re

from rpavouk import addresses
from rpavouk.readers.html.metadata._letters import key_of
from rpavouk.readers.html.metadata.statements import Statements, text_of

MAX_HEADLINE = 300  # characters
MAX_MATCH, MAX_LIKENESS = 5.0, 2.5

_SEPARATOR = re.compile(r"\s(?:[-–—·•»«›‹/>~]|::|--|//)\s|[|｜]")


class Titles:
    """Texts are compared by their keys: see `key_of`."""

    def __init__(self, title: str, said: Statements, url: str) -> None:
        stated = [said.first("og:title", "twitter:title"), text_of(said.article.get("headline")), title]
        texts = dict.fromkeys(text[:MAX_HEADLINE] for text in stated if text)
        self._split = [{key_of(part): part for part in _SEPARATOR.split(text)} for text in texts]
        host = addresses.hostname(url).removeprefix("www.")
        self.site = {"", *map(key_of, [*said.site_names(), host, host.rpartition(".")[0]])}
        self._index()

    def add_site_names(self, keys: set[str]) -> None:
        if not keys <= self.site:
            self.site |= keys
            self._index()

    def _index(self) -> None:
        self.keys: list[str] = []  # of the titles without the site's name
        self.parts: dict[str, float] = {}  # of those and of their parts, each with its `match`
        self.first_part = ""
        for split in self._split:
            parts = [key for key in split if key not in self.site]
            if (whole := "".join(parts)) and whole not in self.keys:
                self.keys.append(whole)
                self.first_part = self.first_part or parts[0]
                for key in [*parts, whole]:
                    score = 2.5 + 2 * len(key) / len(whole) + 0.5 * whole.startswith(key)
                    self.parts[key] = max(score, self.parts.get(key, 0))

    def match(self, key: str) -> float:
        """5 for a whole title, less for a part of one or for a text that holds one, and otherwise 0."""
        if key in self.parts:
            return self.parts[key]
        best = 0.0
        for title in self.keys:
            if key in title:
                best = max(best, 4 * len(key) / len(title) + title.startswith(key))
            elif title in key:
                best = max(best, 1 + 3 * len(title) / len(key))
        return best

    def has_both(self, key: str, other: str) -> bool:
        """Whether a title consists mostly of these two."""
        return any(
            key in title and other in title.replace(key, " ", 1) and len(key + other) > len(title) / 2
            for title in self.keys
        )

    def likeness(self, text: str) -> float:
        """By the share of its words that the titles have."""
        words, titles = [word for word in map(key_of, text.split()) if len(word) > 2], " ".join(self.keys)
        return MAX_LIKENESS * sum([word in titles for word in words]) / max(len(words), 2)

    def without_site(self) -> str:
        for split in self._split:
            if parts := [part for key, part in split.items() if key not in self.site]:
                return max(parts, key=len)
        return ""

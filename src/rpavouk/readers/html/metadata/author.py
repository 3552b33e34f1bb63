"""Who wrote a page."""

import re

from rpavouk.readers.html.metadata._letters import key_of
from rpavouk.readers.html.metadata._lines import Line
from rpavouk.readers.html.metadata._surroundings import Surroundings
from rpavouk.readers.html.metadata.statements import Statements
from rpavouk.readers.html.metadata.words import LABELS, WORDS, Label

MAX_STATED_WORDS = 30

_META_NAMES = WORDS["meta"]["author"].split()
_NOBODY = frozenset(WORDS["names"]["nobody"].split())
_BY = frozenset(WORDS["names"]["by"].split())
_ADDRESS = re.compile(r"://|^/|^www\.|^@")


def find_author(around: Surroundings | None, said: Statements, site: set[str]) -> str:
    """`site` has the keys of the site's names, which count as an author only if a byline says so."""
    stated = [", ".join(said.names(said.article.get("author"))), said.first(*_META_NAMES)]
    stated = [name for name in map(_without_label, filter(None, stated)) if _is_name(name)]
    personal = next((name for name in stated if key_of(name) not in site), "")
    if around is None:
        return personal
    for line in around.opening:
        shown = key_of(line.author or line.name)
        for name in stated:
            is_shown = shown and (shown == key_of(name) or (line.author and shown in key_of(name)))
            if is_shown and (line.author or line.dates or name == personal):
                return name
        if line.author and (line.start <= around.beside or not personal):
            return line.author
    beside_date = (line.name for line in around.opening + around.closing if _is_signature(line, around))
    closing = next((line.author for line in around.closing if line.author), "")
    if personal and key_of(closing) in key_of(personal):
        return personal
    return closing or next(beside_date, "") or next((line.author for line in around.marked()), "")


def _is_signature(line: Line, around: Surroundings) -> bool:
    """A name needs no label beside the article's date."""
    is_dated = any(date.label != Label.EVENT for date in line.dates)
    return is_dated and " " in line.name and not line.strays and (line.start <= around.beside or line in around.closing)


def _without_label(name: str) -> str:
    first, _, rest = name.partition(" ")
    is_label = LABELS.get(first.lower().rstrip(":")) == Label.AUTHOR or first.lower() in _BY
    return rest.strip() if is_label else name


def _is_name(name: str) -> bool:
    key = key_of(name)
    return (
        bool(key)
        and not key.isdigit()
        and key not in _NOBODY
        and not _ADDRESS.search(name)
        and name.count(" ") < MAX_STATED_WORDS
    )

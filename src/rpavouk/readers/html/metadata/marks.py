"""What an element's tag, class and other attributes say that it is. data/marks.toml lists the words."""

import tomllib
from pathlib import Path

DATA = Path(__file__).with_name("data")

# Bits, and not an IntFlag, whose operators take a microsecond each.
DATE, PUBLISHED, UPDATED, AUTHOR, TOPIC, TITLE, SITE, LICENCE, CLOCK, MODIFIED = (1 << bit for bit in range(10))
ARTICLE, HEADER, FOOTER, MENU, ASIDE, COMMENT, CAPTION, HIDDEN, LINK = (1 << bit for bit in range(10, 19))

DATED = DATE | PUBLISHED | UPDATED | MODIFIED
ELSEWHERE = MENU | ASIDE | COMMENT  # the parts of a page that speak of something else

_TABLE = tomllib.loads((DATA / "marks.toml").read_text("utf-8"))


def _marks(section: str) -> list[tuple[bytes, int]]:
    return [(word.encode(), globals()[name]) for name, words in _TABLE[section].items() for word in words.split()]


BY_WORD, BY_TAG = _marks("words"), _marks("tags")
MIN_INNER_WORD: int = _TABLE["min_inner_word"]

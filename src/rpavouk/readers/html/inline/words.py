"""The word lists of data/inline.toml."""

import tomllib

from rpavouk.readers.html.definitions import DATA

_LISTS = {
    name: frozenset(words.lower().split())
    for name, words in tomllib.loads((DATA / "inline.toml").read_text("utf-8")).items()
}
POWERED, CURRENCIES, ISOTOPES = _LISTS["powered"], _LISTS["currencies"], _LISTS["isotopes"]
INITIALS, ONE_LETTER_WORDS = _LISTS["initials"], _LISTS["one_letter_words"]

"""Telling the page that a site shows to robots, such as a captcha, from the one that was asked for."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from rpavouk.document import Fate, Skipped
from rpavouk.readers import Page

CHALLENGE = Skipped(Fate.HTTP_ERROR, "a challenge page")

# An article about such pages is longer, and a form with a captcha stands among a site's menus.
MAX_PARAGRAPHS, MAX_LINKS = 20, 10
MAX_CHARACTERS, MAX_CHARACTERS_BY_MARKUP = 600, 2000
MAX_MARKUP_BYTES = 100_000

_SIGNS = tomllib.loads((Path(__file__).with_name("data") / "challenges.toml").read_text("utf-8"))
_MARKUP = [sign.encode() for sign in _SIGNS["markup"]]
_TITLES = frozenset(_SIGNS["titles"])


def is_challenge(body: bytes, page: Page, paragraphs: Sequence[str]) -> bool:
    if len(paragraphs) > MAX_PARAGRAPHS or len(page.links) > MAX_LINKS:
        return False
    if (size := sum(map(len, paragraphs))) <= MAX_CHARACTERS:
        text, title = "\n".join(paragraphs).lower().replace("’", "'"), (page.metadata.title or "").lower()
        if title.strip(".…! ") in _TITLES or any(phrase in text for phrase in _SIGNS["phrases"]):
            return True
    markup = body[:MAX_MARKUP_BYTES].lower() if size <= MAX_CHARACTERS_BY_MARKUP else b""
    return any(sign in markup for sign in _MARKUP)

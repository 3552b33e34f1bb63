"""Telling the page that a site shows to robots, such as a captcha, from the one that was asked for."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from rpavouk.document import Fate, Skipped
from rpavouk.readers import Page

CHALLENGE = Skipped(Fate.HTTP_ERROR, "a challenge page")

# An article about such pages is longer, and a form with a captcha stands among a site's menus.
MAX_CHARACTERS, MAX_PARAGRAPHS, MAX_LINKS = 1200, 20, 10
MAX_MARKUP_BYTES = 100_000

_SIGNS = tomllib.loads((Path(__file__).with_name("data") / "challenges.toml").read_text("utf-8"))
_MARKUP = [sign.encode() for sign in _SIGNS["markup"]]
_TITLES = frozenset(_SIGNS["titles"])


def is_challenge(body: bytes, page: Page, paragraphs: Sequence[str]) -> bool:
    if len(paragraphs) > MAX_PARAGRAPHS or len(page.links) > MAX_LINKS or sum(map(len, paragraphs)) > MAX_CHARACTERS:
        return False
    text = "\n".join(paragraphs).lower().replace("’", "'")
    markup = body[:MAX_MARKUP_BYTES].lower()
    return (
        (page.metadata.title or "").lower().strip(".…! ") in _TITLES
        or any(phrase in text for phrase in _SIGNS["phrases"])
        or any(sign in markup for sign in _MARKUP)
    )

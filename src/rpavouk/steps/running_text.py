"""Measuring text in a way that holds for scripts with and without spaces."""

import re
from collections.abc import Iterator

from rpavouk.document import HEADING_ROLES
from rpavouk.readers import KEPT
from rpavouk.steps.step import Draft

PHRASE, SENTENCE = 4, 10  # words
CHARACTERS_PER_CHINESE_WORD, CHARACTERS_PER_THAI_WORD = 1.6, 4.0
_UNSPACED = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")  # Thai to Chinese
_STOPS = (".", "。", "।")  # some sites set all their text in headings
SAMPLE = 24  # characters that show the script


def count_words(text: str) -> float:
    words = text.count(" ") + 1
    if text.isascii() or not (found := _UNSPACED.search(text, 0, SAMPLE)):
        return words
    return max(words, len(text) / (CHARACTERS_PER_CHINESE_WORD if found[0] >= "\u3040" else CHARACTERS_PER_THAI_WORD))


def body_of(draft: Draft) -> Iterator[tuple[str, float]]:
    """The paragraphs that are left of the main content, without headings, each with its words outside links."""
    page, structure = draft.page, draft.page.structure()
    for text, at in zip(draft.paragraphs, draft.positions, strict=True):
        is_content = (not page.ratings or page.ratings[at] >= KEPT) and at not in page.bylines
        is_marked_as_heading = page.roles and page.roles[at] in HEADING_ROLES
        is_heading = is_marked_as_heading and (at == page.headline_at or not text.endswith(_STOPS))
        if is_content and not is_heading:
            yield text, count_words(text) * (1 - structure.linked_share(at))

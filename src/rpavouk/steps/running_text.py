"""Measuring text in a way that holds for scripts with and without spaces."""

from collections.abc import Iterator

from rpavouk.document import HEADING_ROLES
from rpavouk.readers import KEPT
from rpavouk.steps.step import Draft

PHRASE, SENTENCE = 4, 10  # words
CHARACTERS_PER_UNSPACED_WORD = 2.0  # a little above Chinese, and below Thai
LONGEST_MEAN_WORD = 16  # characters; above it, the script has no spaces between its words


def count_words(text: str) -> float:
    words = text.count(" ") + 1
    if len(text) > LONGEST_MEAN_WORD * words and not text.isascii():
        return len(text) / CHARACTERS_PER_UNSPACED_WORD
    return words


def body_of(draft: Draft) -> Iterator[tuple[str, float]]:
    """The paragraphs that are left of the main content, without headings, each with its words outside links."""
    page, links = draft.page, draft.page.survey().links
    for text, at in zip(draft.paragraphs, draft.positions, strict=True):
        is_content = (not page.ratings or page.ratings[at] >= KEPT) and at not in page.bylines
        if is_content and not (page.roles and page.roles[at] in HEADING_ROLES):
            yield text, count_words(text) * (1 - links[at].share if at in links else 1)

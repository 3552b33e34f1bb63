"""Telling a page's main content from its menus, footers and link lists.

Boosted trees rate each paragraph by its own text, by the elements around it and by what their names hint. A second set
of trees then revises each rating by those of its neighbours and relatives. No word of the text is used, so the language
does not matter. tools/fit_content.py makes the trees.
"""

import functools

from rpavouk.readers.html._features import LINKED_COLUMN, TAG_COLUMN, Features
from rpavouk.readers.html._outline import Outline
from rpavouk.readers.html.definitions import DATA, TAG_NUMBERS
from rpavouk.readers.page import KEPT

Trees = tuple[bytes, "memoryview[float]", "memoryview[float]"]

MAX_PARAGRAPHS = 100_000  # a page with more is kept whole
# Lower bars, for a paragraph amid the content and for a heading above it. They leave the cross-validated F1 as it is,
# and raise the list items kept of the Debian Handbook from 80 to 95 %, and its headings from 85 to 99 %.
KEPT_AMID, KEPT_AS_HEADING = 0.25, 0.1
_HEADINGS = frozenset(TAG_NUMBERS[f"h{level}"] for level in range(1, 7))


def unpack(data: bytes) -> Trees:
    """A byte for each node's column, then a float32 for each node's threshold, then one for each leaf."""
    nodes = len(data) // 9
    return data[:nodes], memoryview(data[nodes : 5 * nodes]).cast("f"), memoryview(data[5 * nodes :]).cast("f")


@functools.cache
def _bundled() -> tuple[Trees, Trees]:
    return unpack((DATA / "first.trees").read_bytes()), unpack((DATA / "second.trees").read_bytes())


def rate(outline: Outline, trees: tuple[Trees, Trees] | None = None) -> list[float]:
    """For each paragraph, how surely it is main content. From 0.5 it is kept."""
    if not 0 < len(outline.paragraphs) <= MAX_PARAGRAPHS:
        return [1.0] * len(outline.paragraphs)
    first, second = trees or _bundled()
    features = Features(outline)
    features.add_context(features.rate(*first))
    ratings = features.rate(*second)
    # Every page is about something: where nothing is convincing, the best that it has will do.
    scale = max(1.0, 0.8 / max(*ratings, 0.05))
    ratings = ratings if scale == 1 else [rating * scale for rating in ratings]
    _close_gaps(ratings, features.values)
    return ratings


def _close_gaps(ratings: list[float], values: "memoryview[float]") -> None:
    """A text with holes is worth less than one with a stray line."""
    kept = [index for index, rating in enumerate(ratings) if rating >= KEPT]
    for index in reversed(range(kept[-1] if kept else 0)):
        if KEPT_AS_HEADING <= ratings[index] < KEPT and values[index, LINKED_COLUMN] < 0.5:
            is_amid = index > kept[0] and ratings[index] >= KEPT_AMID
            if is_amid or (ratings[index + 1] >= KEPT and values[index, TAG_COLUMN] in _HEADINGS):
                ratings[index] = KEPT

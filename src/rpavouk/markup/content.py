"""Telling a page's main content from its menus, footers and link lists.

Boosted trees rate each paragraph by its own text, by the elements around it and by what their names hint. A second set
of trees then revises each rating by those of its neighbours and relatives. No word of the text is used, so the language
does not matter. tools/fit_content.py makes the trees.
"""

import functools

from rpavouk.markup._features import Features
from rpavouk.markup._outline import Outline
from rpavouk.markup.tags import DATA

Trees = tuple[bytes, "memoryview[float]", "memoryview[float]"]

MAX_PARAGRAPHS = 100_000  # a page with more is kept whole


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
    return ratings if scale == 1 else [rating * scale for rating in ratings]

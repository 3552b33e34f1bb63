"""Telling a page's main content from its menus, footers and link lists.

Boosted trees rate each paragraph by its own text, by the elements around it and by what their names hint. A second set
of trees then revises each rating by those of its neighbours and relatives. No word of the text is used, so the language
does not matter. tools/fit_content.py makes the trees.
"""

import functools
from pathlib import Path
from typing import NamedTuple

from rpavouk.readers.html import definitions
from rpavouk.readers.html.features import COLUMNS, FIRST_NAMES, NAMES, Features
from rpavouk.readers.html.parser import Outline
from rpavouk.readers.html.trees import Schema, Trees, load_trees, save_trees
from rpavouk.readers.page import KEPT

MAX_PARAGRAPHS = 100_000  # a page with more is kept whole
CONVINCING = 0.8  # a page's ratings are scaled up until its best one is this
HOPELESS = 0.05  # but by no more than a best rating of this would need
# Lower bars, for a paragraph amid the content and for a heading above it. They leave the cross-validated F1 as it is,
# and raise the list items kept of the Debian Handbook from 80 to 95 %, and its headings from 85 to 99 %.
KEPT_AMID = 0.25
KEPT_AS_HEADING = 0.1
MOSTLY_LINKS = 0.5  # from this link density, the lower bars do not apply

FIRST_SCHEMA = Schema(FIRST_NAMES, definitions.snapshot())
SECOND_SCHEMA = FIRST_SCHEMA._replace(features=NAMES)

_LINK_DENSITY = COLUMNS["markup.link_density"]
_TAG = COLUMNS["markup.tag"]
_HEADINGS = frozenset(definitions.TAG_NUMBERS[tag] for tag in ("h1", "h2", "h3", "h4", "h5", "h6"))


class Model(NamedTuple):
    first: Trees
    second: Trees


def load_model(folder: Path) -> Model:
    """Read both sets of trees. Raises ModelError if they were fitted on other features than the present ones."""
    return Model(load_trees(folder / "first.trees", FIRST_SCHEMA), load_trees(folder / "second.trees", SECOND_SCHEMA))


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_trees(model.first, folder / "first.trees")
    save_trees(model.second, folder / "second.trees")


@functools.cache
def bundled_model() -> Model:
    return load_model(definitions.DATA)


def rate(outline: Outline, model: Model | None = None) -> list[float]:
    """For each paragraph, how surely it is main content. From KEPT on, it is kept."""
    if not 0 < len(outline.paragraphs) <= MAX_PARAGRAPHS:
        return [1.0] * len(outline.paragraphs)
    model = model or bundled_model()
    features = Features(outline)
    ratings = [0.0] * len(outline.paragraphs)
    if features.shown:
        for index, rating in zip(features.shown, _rate_shown(features, model), strict=True):
            ratings[index] = rating
    return ratings


def _rate_shown(features: Features, model: Model) -> list[float]:
    features.add_context(model.first.predict(features.values))
    ratings = _scaled_up(model.second.predict(features.values))
    _close_gaps(ratings, features.values)
    return ratings


def _scaled_up(ratings: list[float]) -> list[float]:
    """Raise the ratings of a page where nothing is convincing. Every page is about something, so its best will do."""
    scale = CONVINCING / max(*ratings, HOPELESS)
    return [rating * scale for rating in ratings] if scale > 1 else ratings


def _close_gaps(ratings: list[float], values: "memoryview[float]") -> None:
    """Keep doubtful paragraphs amid the content and headings above it, as a hole costs more than a stray line."""
    kept = [index for index, rating in enumerate(ratings) if rating >= KEPT]
    if not kept:
        return
    # Backwards, so that a heading that is kept can keep the one above it.
    for index in reversed(range(kept[-1])):
        is_doubtful = KEPT_AS_HEADING <= ratings[index] < KEPT
        if is_doubtful and values[index, _LINK_DENSITY] < MOSTLY_LINKS:
            is_amid = index > kept[0] and ratings[index] >= KEPT_AMID
            heads_content = ratings[index + 1] >= KEPT and values[index, _TAG] in _HEADINGS
            if is_amid or heads_content:
                ratings[index] = KEPT

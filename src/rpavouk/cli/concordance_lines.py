"""Concordance lines, aligned by the columns that characters take in a terminal."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rich.cells import cell_len

from rpavouk.api import Hit

_BATCH = 1000  # lines that are aligned together, as the widest match of all cannot be known while streaming
# Page text must not steer the terminal, nor turn the rest of the line around.
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Line(NamedTuple):
    left: str
    match: str
    right: str
    source: str


def aligned(hits: Iterable[Hit], width: int) -> Iterator[Line]:
    """Matches start in one column and sources in another. Each line reads as the text does."""
    hits = iter(hits)
    while batch := [Hit(*[_CONTROLS.sub("\ufffd", field) for field in hit]) for hit in islice(hits, _BATCH)]:
        widest = min(max(cell_len(hit.match) for hit in batch), width)
        for hit in batch:
            room = max(widest + width - cell_len(hit.match), 0)
            left, right = _cropped(hit.left, width, keep_end=True), _cropped(hit.right, room, keep_end=False)
            left, right = " " * (width - cell_len(left)) + left, right + " " * (room - cell_len(right))
            yield Line(left, hit.match, right, f"{hit.language}  {hit.url or hit.document}")


def _cropped(text: str, width: int, *, keep_end: bool) -> str:
    while (excess := cell_len(text) - width) > 0:
        step = (excess + 1) // 2  # no character is wider than two columns
        text = text[step:] if keep_end else text[:-step]
    return text

"""A paragraph's text, rewritten by the markup within it."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from rpavouk.readers.html.inline import raised
from rpavouk.readers.html.inline.initials import initial
from rpavouk.readers.html.inline.kinds import Kind

CONTEXT = 32  # characters on each side that the rules see
MAX_MARK = 40  # characters; longer raised text is small print

_RULES = {Kind.NOTE: raised.note, Kind.RAISED: raised.raised, Kind.LOWERED: raised.lowered}
_BOXES = (Kind.BOX, Kind.LOOSE_BOX)
_OPENERS = "\"'„“‘‚«»¿¡—–( "
_SPACES = re.compile("  +")


class Part(NamedTuple):
    start: int
    end: int
    kind: int
    alt: str


Edit = tuple[int, int, str]  # from, to, and the new text


def respelt(data: bytes, found: list[tuple[int, int, int, str]]) -> str:
    """`found` has the fields of each Part, with places counted in bytes."""
    places = sorted({0, len(data), *(place for part in found for place in part[:2])})
    pieces = [data[start:end].decode(errors="replace") for start, end in itertools.pairwise(places)]
    text, at = "".join(pieces), dict(zip(places, itertools.accumulate(map(len, pieces), initial=0), strict=True))
    parts = [Part(at[start], at[end], kind, alt) for start, end, kind, alt in found]
    written: list[str] = []
    done = 0
    for start, end, new in sorted([*_marks(text, parts), *_box_edges(text, parts), *_initials(text, parts)]):
        if start >= done:
            written += text[done:start], new
            done = end
    return _SPACES.sub(" ", "".join(written) + text[done:])  # two rules may part the same words


def _marks(text: str, parts: list[Part]) -> Iterator[Edit]:
    marks: list[Part] = []
    for part in parts:
        if marks and part.kind == marks[-1].kind != Kind.NOTE and part.start == marks[-1].end:
            marks[-1] = marks[-1]._replace(end=part.end)  # as word processors write `-` and `3`
        elif part.kind in _RULES:
            marks.append(part)
    for start, end, kind, _ in marks:
        if end - start <= MAX_MARK and (mark := text[start:end].strip()):
            start = text.index(mark, start)
            end = start + len(mark)
            new = _RULES[Kind(kind)](_before(text, start), mark, text[end : end + CONTEXT])
            if new != mark:
                yield start, end, new


def _box_edges(text: str, parts: list[Part]) -> Iterator[Edit]:
    """A space where a box meets a word. Boxes of one letter are initials, or the letters of an animated heading."""
    boxes = [part for part in parts if part.kind in _BOXES]
    ending = {box.end: box for box in reversed(boxes) if box.start < box.end}
    starting = {box.start: box for box in reversed(boxes) if box.start < box.end}
    strong = {place for box in boxes if box.kind == Kind.BOX for place in box[:2]}
    for at in {place for box in boxes for place in box[:2]} - {0, len(text)}:
        last, following = text[at - 1], text[at]
        if not following.isalnum() or not (last.isalnum() or last in ".,:;!?)…"):
            continue
        left, right = _lone_character(text, ending.get(at)), _lone_character(text, starting.get(at))
        if (left and right) or (left.isalpha() and not _opens_word(text, at)):
            continue
        is_apart = at in strong and not (right.islower() and last.isalpha())
        is_between_boxes = at in ending and at in starting and not right
        if is_apart or is_between_boxes or _opens_word(text, at):
            yield at, at, " "


def _lone_character(text: str, box: Part | None) -> str:
    inside = text[box.start : box.end].lstrip(_OPENERS) if box and box.end - box.start <= 3 else ""
    return inside if len(inside) == 1 else ""


def _opens_word(text: str, at: int) -> bool:
    """A capital after a small letter or before one."""
    return text[at].isupper() and (text[at - 1].islower() or text[at + 1 : at + 2].islower())


def _initials(text: str, parts: list[Part]) -> Iterator[Edit]:
    # Of several pictures in one place, the last stands next to the text.
    for start, _, kind, alt in {part.start: part for part in parts if part.alt}.values():
        end = start + text.startswith(" ", start)  # the space that parts words at any other picture
        after = text[end : end + CONTEXT]
        if letter := initial(_before(text, start), alt, after, is_spaced=kind == Kind.SPACED_PICTURE):
            yield start, end, " " * (letter.isupper() and text[start - 1 : start].islower()) + letter


def _before(text: str, at: int) -> str:
    return text[max(at - CONTEXT, 0) : at]

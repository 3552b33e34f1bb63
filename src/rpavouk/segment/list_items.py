"""The items of a list in plain text, where only a line break and a mark part them."""

import functools
import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from rpavouk.segment.characters import class_ranges, roles_of

_DASHES = "-–—*+"  # these also happen to open a line of wrapped prose
_FULL_LINE = 60  # characters, from which a line may have been wrapped
_BEFORE_LIST = (":", ".", "!", "?")
_BEFORE_SPEECH_TAG = ("!", "?", "…")
_MARK = r"""
    [^\S\n]*+
    (?: \(? (?P<label> \d{1,3} | [^\W\d_](?=\)) ) (?P<closing> [.)] ) (?=\s) | (?P<symbol> [^\w\s] ) )
    (?P<rest> [^\w\s]*+ ) (?P<space> [^\S\n]*+ ) (?P<first> \S )
"""


class _MarkedLine(NamedTuple):
    number: int
    label: str  # the item's number or letter, if it has one
    in_lower_case: bool


def split_list_items(paragraphs: list[str]) -> list[str]:
    """The paragraphs, cut before each line that opens an item, and after a list of one-line items."""
    pieces = []
    for paragraph in paragraphs:
        if "\n" in paragraph and "\n" in paragraph.rstrip() and _pattern(r"\n").search(paragraph):
            pieces += _split(paragraph.split("\n"))
        else:
            pieces.append(paragraph)
    return pieces


@functools.cache
def _pattern(before: str) -> re.Pattern[str]:
    return re.compile(before + _MARK, re.VERBOSE)


def _split(lines: list[str]) -> list[str]:
    starts = sorted(_item_lines(lines))
    if len(starts) > 1 and starts[-1] - starts[-2] == 1 and _text_follows(lines, starts[-1]):
        starts.append(starts[-1] + 1)
    return ["\n".join(lines[first:end]) for first, end in pairwise([0, *starts, len(lines)]) if first < end]


def _text_follows(lines: list[str], last_item: int) -> bool:
    """Whether the next line opens with a capital, though the item's line had room for more."""
    return last_item + 1 < len(lines) and lines[last_item + 1][:1].isupper() and len(lines[last_item]) < _FULL_LINE


def _item_lines(lines: list[str]) -> set[int]:
    """The numbers of the lines that open items."""
    by_kind: defaultdict[str, list[_MarkedLine]] = defaultdict(list)
    for number, line in enumerate(lines):
        if (match := _pattern("").match(line)) and (kind := _kind_of_mark(match)):
            by_kind[kind].append(_MarkedLine(number, match["label"], match["first"].islower()))
    items = {line.number for line in by_kind.pop("bullet", [])}
    for marked in by_kind.values():
        items |= _counted_lines(marked) if marked[0].label else _dashed_lines(marked, lines)
    return items


def _kind_of_mark(match: re.Match[str]) -> str | None:
    """What the marks of one list have in common."""
    symbol: str | None = match["symbol"]
    if symbol is None:
        return f"label{match['closing']}"
    if symbol not in _DASHES:
        return _kind_of_symbol(symbol)
    if match["space"]:
        return None if match["rest"] else symbol
    return symbol if symbol != "*" and match["first"].isalpha() and symbol not in match["rest"] else None


@functools.cache
def _kind_of_symbol(symbol: str) -> str | None:
    if symbol in roles_of("")["bullet"]:
        return "bullet"
    return "emoji" if any(first <= ord(symbol) <= last for first, last in class_ranges("emoji")) else None


def _counted_lines(marked: list[_MarkedLine]) -> set[int]:
    """Labels count only in sequence, since a line of prose may begin "5. května"."""
    values = [(number, int(label) if label.isdecimal() else ord(label)) for number, label, _ in marked]
    return {line for (one, low), (other, high) in pairwise(values) if high == low + 1 for line in (one, other)}


def _dashed_lines(marked: list[_MarkedLine], lines: list[str]) -> set[int]:
    """The lines from the first one that is surely an item, except speech tags."""
    items: set[int] = set()
    numbers = {line.number for line in marked}
    for number, _, in_lower_case in marked:
        before = lines[number - 1].rstrip() if number else ":"
        if in_lower_case and before.endswith(_BEFORE_SPEECH_TAG) and number + 1 not in numbers:
            continue
        if items or before.endswith(_BEFORE_LIST) or (len(marked) > 1 and (not in_lower_case or number + 1 in numbers)):
            items.add(number)
    return items

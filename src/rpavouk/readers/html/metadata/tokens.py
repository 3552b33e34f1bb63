"""A short paragraph as words, signs and dates."""

import re
from typing import NamedTuple

from rpavouk.readers.html.metadata.dates import Days, find_dates, stated_day
from rpavouk.readers.html.metadata.words import LABELS, SHORT_WEEKDAYS, WORDS, Label

Piece = tuple[str, int, str]  # see `Survey.pieces`

_TAG = "\x1f"  # white space to the patterns, so that a date may cross tags
_DATE = "\x01"  # paragraphs have no control characters
_TOKEN = re.compile(r"(([^\s\x01,:：;|·•⋅()\[\]–—»«/]++)(?:\(\w{1,2}\)|/\w{1,3}+\b)?|\S)")  # "napsal(a)" is one
_DAY_BEFORE = re.compile(r"(?<![\d:.])\d\d?\.(?:\s?\d\d?\.)?\s?[-–]\s?$|(?<![\d:.])\d\d?[-–]$")
_HOURS_AFTER = re.compile(r"[\s,]*+\d\d?[:.]\d\d\D{0,5}[-–]\s?\d\d?[:.]\d\d")


class Token(NamedTuple):
    text: str
    label: Label | None
    marks: int
    piece: int  # tokens of one piece have no tag between them
    days: Days | None = None  # if it is a date


def tokens_of(pieces: list[Piece]) -> list[Token]:
    text, dates = _take_dates(_TAG.join([piece[0] for piece in pieces]))
    lacks_date, tokens = not dates, list[Token]()
    for number, part in enumerate(text.split(_TAG)):
        _, marks, stated = pieces[number]
        start = len(tokens)
        for word, stem in _TOKEN.findall(part):
            if word == _DATE:
                _label_weekday(tokens)
                days, label = dates.pop()
                day = len(days) > 1 and stated_day(stated)
                tokens.append(Token(word, label, marks, number, {"": day} if day and day in days.values() else days))
            else:
                tokens.append(Token(word, LABELS.get((stem or word).lower().rstrip(".")), marks, number))
        if stated and lacks_date and (day := stated_day(stated)):  # "yesterday", or a day without its year
            tokens[start:] = [token for token in tokens[start:] if token.label in (Label.PUBLISHED, Label.UPDATED)]
            tokens.append(Token(_DATE, None, marks, number, {"": day}))
            lacks_date = False
    return tokens


def _label_weekday(tokens: list[Token]) -> None:
    """If they end in an abbreviated one."""
    at = len(tokens) - 1 - (bool(tokens) and tokens[-1].text == ",")
    word = tokens[at].text if at >= 0 else ""
    # "do" is Thursday, but also "until".
    if word.lower().rstrip(".") in SHORT_WEEKDAYS and (word[2:] or not word.islower() or tokens[-1].text == ","):
        tokens[at] = tokens[at]._replace(label=Label.FILLER)


def _take_dates(text: str) -> tuple[str, list[tuple[Days, Label | None]]]:
    """Put a sign in the place of each date. The dates come last first, and those of a period are labelled EVENT."""
    written = sorted(find_dates(text), key=lambda each: each.start)
    periods = set()
    for index, (start, end, _) in enumerate(written):
        if index and text[written[index - 1].end : start].strip() in WORDS["dates"]["ranges"]:
            periods |= {index - 1, index}
        elif _DAY_BEFORE.search(text, max(start - 10, 0), start) or _HOURS_AFTER.match(text, end):
            periods.add(index)
    dates, limit = [], len(text)
    for index, (start, end, days) in reversed(list(enumerate(written))):
        if end <= limit:
            text, limit = text[:start] + _DATE + _TAG * text.count(_TAG, start, end) + text[end:], start
            dates.append((days, Label.EVENT if index in periods else None))
    return text, dates
